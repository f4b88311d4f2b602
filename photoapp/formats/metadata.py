"""Everything that a picture and its sidecars say, with each fact from its best source."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from pathlib import Path
from typing import TypeVar

from photoapp.base.errors import Unreadable

from . import text
from .blocks import find_blocks
from .dates import date_in_name, from_timestamp, is_possible, local_time
from .exif import read_exif
from .iptc import read_iptc
from .regions import merge
from .sidecars import read_sidecar, sidecars_in
from .tags import Moment, Position, Region, Tags
from .takeout import read_album_title, read_takeout
from .xmp import read_xmp

T = TypeVar("T")
NO_REGIONS: tuple[Region, ...] = ()
FUTURE_DATE = "Its date was left out, because by the server’s clock it lies in the future."


@dataclass(frozen=True)
class Metadata:
    taken: datetime  # Naive local wall time.
    taken_source: str  # exif, xmp, iptc, sidecar, takeout, filename or file.
    utc_offset: int | None  # Minutes.
    lat: float | None
    lon: float | None
    caption: str
    keywords: tuple[str, ...]
    rating: int | None
    regions: tuple[Region, ...]
    people: tuple[str, ...]  # Said to be in the photo, but not where.
    albums: tuple[str, ...]
    flags: frozenset[str]
    problems: tuple[str, ...]  # A line for each sidecar or block that had to be left out.


def read_metadata(path: Path, data: bytes) -> Metadata:
    """`data` is the file's content. Damaged tags cost only themselves, never the photo."""
    problems: list[str] = []
    blocks = find_blocks(data)
    embedded = [read_exif(blocks.exif, blocks.gps)]
    for packet in blocks.xmp:
        with _noting(problems, "The XMP inside the picture"):
            embedded.append(read_xmp(packet, source="xmp", orientation=blocks.orientation))
    embedded.append(read_iptc(blocks.iptc))
    return combine(path, embedded, blocks.orientation, problems)


def combine(path: Path, embedded: list[Tags], orientation: int, problems: list[str]) -> Metadata:
    """Joins the tags found inside a file with those beside it."""
    beside, albums = _read_sidecars(path, orientation, problems)
    # The camera knows best when and where; on the rest, the latest program to edit has the say.
    measured = embedded + beside
    edited = beside + embedded[1:] + embedded[:1]
    position = _first(tags.position for tags in measured)
    source, moment = _first_possible(_dates(path, measured, position), problems)
    regions = reduce(merge, (tags.regions for tags in edited), NO_REGIONS)
    placed = {region.name.casefold() for region in regions}
    people = text.lines(name for tags in edited for name in tags.people)
    return Metadata(
        taken=moment.wall,
        taken_source=source,
        utc_offset=moment.utc_offset,
        lat=position.lat if position else None,
        lon=position.lon if position else None,
        caption=_first(tags.caption for tags in edited) or "",
        keywords=text.lines(word for tags in edited for word in tags.keywords),
        rating=_first(tags.rating for tags in edited),
        regions=regions,
        people=tuple(name for name in people if name.casefold() not in placed),
        albums=text.lines(albums),
        flags=frozenset(flag for tags in beside for flag in tags.flags),
        problems=tuple(problems),
    )


def _read_sidecars(
    path: Path, orientation: int, problems: list[str]
) -> tuple[list[Tags], list[str]]:
    sidecars = sidecars_in(path.parent)
    found, albums = [], []
    for name in sidecars.xmp(path.name):
        with _noting(problems, name):
            packet = read_sidecar(path.with_name(name))
            found.append(read_xmp(packet, source="sidecar", orientation=orientation))
    if record := sidecars.takeout(path.name):
        with _noting(problems, record):
            found.append(read_takeout(read_sidecar(path.with_name(record))))
    if sidecars.album:
        with _noting(problems, sidecars.album):
            albums.append(read_album_title(read_sidecar(path.with_name(sidecars.album))))
    return found, albums


def _dates(
    path: Path, sources: list[Tags], position: Position | None
) -> Iterator[tuple[str, Moment | None]]:
    """Candidates for when the photo was taken, the most trusted first."""
    yield from ((tags.source, tags.taken) for tags in sources)
    yield from ((tags.source, tags.digitised) for tags in sources)
    yield from (
        (tags.source, local_time(tags.instant, position)) for tags in sources if tags.instant
    )
    yield "filename", date_in_name(path.name, position)
    yield from ((tags.source, tags.saved) for tags in sources)
    if (modified := from_timestamp(path.stat().st_mtime)) and is_possible(modified):
        yield "file", Moment(local_time(modified, None).wall)


def _first_possible(
    dates: Iterable[tuple[str, Moment | None]], problems: list[str]
) -> tuple[str, Moment]:
    """The problem has the file read again in another year, in case it is the clock that errs."""
    for source, moment in dates:
        if moment and is_possible(moment.wall):
            return source, moment
        if moment and source != "filename" and FUTURE_DATE not in problems:
            problems.append(FUTURE_DATE)
    return "file", Moment(datetime.now().replace(microsecond=0))


def _first(values: Iterable[T | None]) -> T | None:
    return next(filter(None, values), None)


@contextmanager
def _noting(problems: list[str], subject: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        problems.append(text.paragraph(f"{subject} was left out. {error}"))
