"""What one source (EXIF, XMP, IPTC, a sidecar) says about a photo."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from .geometry import Box

LOCKED, TRASHED, ARCHIVED = "locked", "trashed", "archived"


class Moment(NamedTuple):
    wall: datetime  # Naive: what a clock on the spot showed.
    utc_offset: int | None = None  # Minutes east of Greenwich.


class Position(NamedTuple):
    lat: float
    lon: float


class Region(NamedTuple):
    """A named face, on the upright picture."""

    name: str
    box: Box


@dataclass(frozen=True)
class Tags:
    source: str
    taken: Moment | None = None
    digitised: Moment | None = None  # Of a scan, the day of scanning.
    instant: datetime | None = None  # When it was taken, known only in UTC.
    saved: Moment | None = None
    position: Position | None = None
    caption: str = ""
    keywords: tuple[str, ...] = ()
    rating: int | None = None
    regions: tuple[Region, ...] = ()
    people: tuple[str, ...] = ()
    flags: frozenset[str] = frozenset()  # Of LOCKED, TRASHED and ARCHIVED.


def position(lat: float, lon: float) -> Position | None:
    """Receivers without a fix write 0,0 or nonsense."""
    on_earth = abs(lat) <= 90 and abs(lon) <= 180
    return Position(lat, lon) if on_earth and (lat or lon) else None


def number(value: object) -> float:
    """A number however it is spelled (`0,5`, `1/2`), or NaN, which fails every range check."""
    numerator, _, denominator = str(value).replace(",", ".").partition("/")
    try:
        return float(numerator) / float(denominator or 1)
    except (ValueError, ZeroDivisionError):
        return float("nan")


def stars(value: object) -> int | None:
    """One to five. Zero means unrated and −1 rejected."""
    rating = number(value)
    return round(rating) if 1 <= rating <= 5 else None
