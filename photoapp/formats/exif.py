"""What EXIF says: the camera's clock and position, and Windows' captions and keywords."""

import re

from PIL.ExifTags import GPS, Base

from . import text
from .blocks import Directory
from .dates import parse_date
from .tags import Position, Tags, number, position, stars


def read_exif(exif: Directory, gps: Directory) -> Tags:
    saved = parse_date(exif.get(Base.DateTime), exif.get(Base.OffsetTime))
    return Tags(
        "exif",
        taken=parse_date(exif.get(Base.DateTimeOriginal), exif.get(Base.OffsetTimeOriginal)),
        digitised=parse_date(exif.get(Base.DateTimeDigitized), exif.get(Base.OffsetTimeDigitized)),
        # Early camera phones wrote no other date; from an editor it is the day of the edit.
        saved=saved if Base.Make in exif else None,
        position=_position(gps),
        caption=text.caption(
            _windows_text(exif.get(Base.XPTitle)),
            text.undeclared(exif.get(Base.ImageDescription)),
            _windows_text(exif.get(Base.XPComment)),
        ),
        keywords=text.lines(_windows_text(exif.get(Base.XPKeywords)).split(";")),
        rating=stars(exif.get(Base.Rating)),
    )


def _windows_text(value: object) -> str:
    return value.decode("utf-16-le", "replace") if isinstance(value, bytes) else ""


def _position(gps: Directory) -> Position | None:
    return position(
        _degrees(gps.get(GPS.GPSLatitude), gps.get(GPS.GPSLatitudeRef)),
        _degrees(gps.get(GPS.GPSLongitude), gps.get(GPS.GPSLongitudeRef)),
    )


def _degrees(value: object, hemisphere: object) -> float:
    whole, *fractions = map(number, value if value and isinstance(value, tuple) else (value,))
    # Some receivers write unused seconds as 0/0.
    degrees = whole + sum(part / 60**n for n, part in enumerate(fractions[:2], 1) if part > 0)
    return -abs(degrees) if re.match("[SWsw]", text.undeclared(hemisphere)) else degrees
