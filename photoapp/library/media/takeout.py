"""What Google Takeout's JSON files say about a photo and its album."""

import json
from typing import Any

from . import text
from .dates import from_timestamp
from .errors import Unreadable
from .tags import Position, Tags, number, position

FAVOURITE = 5  # Stars for a photo that was starred in Google Photos.


def read_takeout(data: bytes) -> Tags:
    record = _parse(data)
    people = record.get("people")
    return Tags(
        "takeout",
        # creationTime is the day of the upload, which says nothing about the photo.
        instant=from_timestamp(number(_field(record.get("photoTakenTime"), "timestamp"))),
        position=_position(record.get("geoData")) or _position(record.get("geoDataExif")),
        caption=text.caption(record.get("description")),
        rating=FAVOURITE if record.get("favorited") is True else None,
        people=text.lines(_field(one, "name") for one in people)
        if isinstance(people, list)
        else (),
    )


def read_album_title(data: bytes) -> str:
    """Empty for an untitled album. The folder's name is no substitute: Takeout mangles it."""
    record = _parse(data)
    return text.line(_field(record.get("albumData", record), "title"))


def _parse(data: bytes) -> dict[str, Any]:
    try:
        record = json.loads(data)
    except UnicodeDecodeError as error:
        raise Unreadable("Its text is not Unicode. Save it as UTF-8.") from error
    except ValueError as error:
        raise Unreadable(f"It is not valid JSON: {error}.") from error
    except RecursionError:
        raise Unreadable("It is nested too deeply.") from None
    if not isinstance(record, dict):
        raise Unreadable("It is JSON, but not as Google Takeout writes it.")
    return record


def _field(record: object, key: str) -> object:
    return record.get(key) if isinstance(record, dict) else None


def _position(place: object) -> Position | None:
    return position(number(_field(place, "latitude")), number(_field(place, "longitude")))
