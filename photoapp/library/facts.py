"""A photo's date, place and words, from its files. What was corrected in Kindred stays."""

from photoapp.formats.metadata import Metadata
from photoapp.formats.text import lines
from photoapp.library.models import Photo

CORRECTED = "user"
TRUST = {"file": 0, "filename": 1, "takeout": 2, CORRECTED: 4}
TRUST_IN_TAGS = 3


def is_from_tags(source: str) -> bool:
    return source not in TRUST


def take_facts(photo: Photo, metadata: Metadata, *, only_source: bool) -> None:
    """Copies add to each other. Only when a photo's one file drops a fact is that fact gone."""
    only_source &= not metadata.problems  # What could not be read was not dropped.
    if photo.pk is None or _has_better_date(metadata, photo):
        photo.taken, photo.taken_source = metadata.taken, metadata.taken_source
        photo.utc_offset = metadata.utc_offset
    if only_source or metadata.lat is not None:
        photo.lat, photo.lon = metadata.lat, metadata.lon
    if (only_source or metadata.caption) and not photo.caption_corrected:
        photo.caption = metadata.caption
    if only_source or metadata.rating:
        photo.rating = metadata.rating
    if only_source:
        photo.keywords, photo.people_hints = [], []
    photo.keywords = list(lines([*photo.keywords, *metadata.keywords]))
    photo.people_hints = list(lines([*photo.people_hints, *metadata.people]))
    photo.indexed = False


def _has_better_date(metadata: Metadata, photo: Photo) -> bool:
    new, old = (TRUST.get(each.taken_source, TRUST_IN_TAGS) for each in (metadata, photo))
    if new == old == TRUST["file"]:
        return metadata.taken < photo.taken  # Copying and editing only ever make a file younger.
    return new >= old
