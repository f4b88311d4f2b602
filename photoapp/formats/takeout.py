"""What Google Takeout's JSON files say about a photo and its album."""

import json

from photoapp.base.errors import Unreadable

from . import text
from .dates import from_timestamp
from .tags import ARCHIVED, LOCKED, TRASHED, Position, Tags, number, position

FAVOURITE = 5  # Stars for a photo that was starred in Google Photos.
FLAGS = {"inLockedFolder": LOCKED, "trashed": TRASHED, "archived": ARCHIVED}


def read_takeout(data: bytes) -> Tags:
    record = _parse(data)
    if not isinstance(record, dict):
        raise Unreadable("It is JSON, but not as Google Takeout writes it.")
    people = record["people"] if isinstance(record.get("people"), list) else []
    return Tags(
        "takeout",
        # creationTime is the day of the upload, which says nothing about the photo.
        instant=from_timestamp(number(_field(record.get("photoTakenTime"), "timestamp"))),
        position=_position(record.get("geoData")) or _position(record.get("geoDataExif")),
        caption=text.caption(record.get("description")),
        rating=FAVOURITE if record.get("favorited") is True else None,
        people=text.lines(_field(person, "name") for person in people),
        flags=frozenset(flag for key, flag in FLAGS.items() if record.get(key) is True),
    )


def read_album_title(data: bytes) -> str:
    """Empty for an untitled album. The folder's name is no substitute: Takeout mangles it."""
    record = _parse(data)
    if _field(record, "photoTakenTime"):
        return ""  # A photo's file, parted from its photo.
    return text.line(_field(_field(record, "albumData") or record, "title"))


def _parse(data: bytes) -> object:
    try:
        return json.loads(data)
    except UnicodeDecodeError as error:
        raise Unreadable("Its text is not Unicode. Save it as UTF-8.") from error
    except ValueError as error:
        raise Unreadable(f"It is not valid JSON: {error}.") from error
    except RecursionError:
        raise Unreadable("It is nested too deeply.") from None


def _field(record: object, key: str) -> object:
    return record.get(key) if isinstance(record, dict) else None


def _position(place: object) -> Position | None:
    return position(number(_field(place, "latitude")), number(_field(place, "longitude")))
