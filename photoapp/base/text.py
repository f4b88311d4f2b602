"""Text as people type it."""

import unicodedata

# Letters that people type without their stroke, and that Unicode does not decompose.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "’": "'"}
)


def tidy(text: str) -> str:
    """The text with one spelling for each accented letter, and single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def fold(text: str) -> str:
    """A key under which spellings that differ only in case, accents or spacing are equal."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS)
    # Only this block holds accents. Marks of other scripts, such as Devanagari, are vowels.
    return tidy("".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f"))
