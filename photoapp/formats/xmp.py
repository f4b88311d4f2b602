"""What an XMP packet says, whether it lies in the picture or beside it."""

import re

from . import rdf, text
from .dates import parse_date
from .regions import names_without_a_face, read_regions
from .tags import Moment, Tags, number, position, stars


def read_xmp(packet: bytes, *, source: str, orientation: int) -> Tags:
    xmp = rdf.parse(packet)
    return Tags(
        source,
        taken=_first_date(xmp, "exif:DateTimeOriginal", "photoshop:DateCreated"),
        digitised=_first_date(xmp, "xmp:CreateDate", "exif:DateTimeDigitized"),
        position=position(_degrees(xmp, "exif:GPSLatitude"), _degrees(xmp, "exif:GPSLongitude")),
        caption=text.caption(*rdf.values(xmp, "dc:description"), *rdf.values(xmp, "dc:title")),
        keywords=text.lines(rdf.values(xmp, "dc:subject")),
        rating=stars(rdf.value(xmp, "xmp:Rating")),
        regions=read_regions(xmp, orientation),
        people=text.lines(rdf.values(xmp, "Iptc4xmpExt:PersonInImage") + names_without_a_face(xmp)),
    )


def _first_date(xmp: rdf.Element, *names: str) -> Moment | None:
    return next(filter(None, (parse_date(rdf.value(xmp, name)) for name in names)), None)


def _degrees(xmp: rdf.Element, name: str) -> float:
    """`48,51.5N` and `48,51,30N` as the standard has it, or Apple's number with a Ref."""
    spelled = (rdf.value(xmp, name) + rdf.value(xmp, f"{name}Ref")).upper()
    parts = spelled.rstrip("NESW ").split(",")[:3]
    degrees = sum(abs(number(part)) / 60**n for n, part in enumerate(parts))
    return -degrees if re.search("^-|[SW]$", spelled) else degrees
