"""Names, captions and keywords as files hold them, made fit to store and compare."""

import re
import unicodedata
from collections.abc import Iterable

from ftfy import fix_encoding

# Control characters and lone surrogates: databases and XML refuse them.
UNSTORABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufeff\ufffe\uffff]")
# What cameras write into the caption field of every picture.
BOILERPLATE = re.compile(
    r"[A-Z <]*(?i:digital (still )?camera) *>?"
    r"|<?(SAMSUNG|Samsung|Digimax|KENOX|VLUU)\b.*>"
    r"|SONY DSC|SAMSUNG( CSC| CAMERA PICTURES)?|Exif_JPEG_\w+|DCIM[\\/]?\d{3}\w+([\\/].*)?"
    r"|default|dav|cof|sdr|hdr|mde|rhdr|ptr|btr|oznor|ozedf|_cuva|nor|edf|fbt|bty"
)
MAX_NAME = 200
MAX_CAPTION = 5000
MAX_LIST = 500  # Keywords, people or face regions on one photo.


def paragraph(value: object) -> str:
    if not isinstance(value, str):
        return ""
    return unicodedata.normalize("NFC", UNSTORABLE.sub("", value[:MAX_CAPTION])).strip()


def caption(*candidates: object) -> str:
    """The first that a person wrote."""
    texts = filter(None, map(paragraph, candidates))
    return next((text for text in texts if not BOILERPLATE.fullmatch(text)), "")


def line(value: object) -> str:
    return " ".join(paragraph(value).split())[:MAX_NAME]


def lines(values: Iterable[object]) -> tuple[str, ...]:
    """The distinct, non-empty values in their first spelling and order."""
    distinct: dict[str, str] = {}
    for text in filter(None, map(line, values)):
        distinct.setdefault(text.casefold(), text)
    return tuple(distinct.values())[:MAX_LIST]


def undeclared(value: object) -> str:
    """EXIF or IPTC text, whose encoding the file does not state."""
    text = value.decode("latin-1") if isinstance(value, bytes) else value
    return fix_encoding(text[:MAX_CAPTION].partition("\0")[0]) if isinstance(text, str) else ""
