"""What each file says of its photo, and what the photo therefore is."""

import time
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from photoapp.formats.metadata import Metadata
from photoapp.formats.text import lines
from photoapp.library.models import File, Photo

CORRECTED = "user"
TRUST = {"file": 0, "filename": 1, "takeout": 2, CORRECTED: 4}
TRUST_IN_TAGS = 3

Facts = dict[str, Any]
"""Fields of a photo as JSON holds them, when they were `read`, and `of` what content."""

DATE = ("taken", "taken_source", "utc_offset")
SAID = (*DATE, "lat", "lon", "caption", "rating", "keywords", "people_hints")
DERIVED = (*SAID, "name", "missing", "top_id")


def is_from_tags(source: str) -> bool:
    return source not in TRUST


def learn(photo: Photo, file: File, digest: str, metadata: Metadata) -> None:
    """Set the facts of a file that has been read, and is to hold this photo. Neither is saved."""
    before = file.facts if photo.pk and file.photo_id == photo.pk else {}
    facts = {
        "read": time.time(),
        "of": f"{digest} {file.sidecars}",
        "flags": sorted(metadata.flags),
        "taken": metadata.taken.isoformat(),
        "taken_source": metadata.taken_source,
        "utc_offset": metadata.utc_offset,
        "lat": metadata.lat,
        "lon": metadata.lon,
        "caption": metadata.caption,
        "rating": metadata.rating,
        "keywords": list(metadata.keywords),
        "people_hints": list(metadata.people),
    }
    if not before:
        file.facts = facts
    elif metadata.problems:  # What could not be read was not dropped.
        file.facts = before | _combined([before, facts])
    else:
        file.facts = facts | _best_date([before, facts])
        if facts["of"] != before["of"]:
            # Files that are gone have their say, as after a move, until one is revised.
            gone = photo.files.filter(status=File.Status.MISSING).exclude(pk=file.pk)
            file.facts |= _best_date([*_in_order(photo, list(gone)), file.facts])
            photo.legacy = {}
            gone.update(facts={})


def said_by(photo: Photo, files: Sequence[File]) -> Facts:
    """These files' facts together, on top of the photo's legacy."""
    return _combined(said) if (said := _in_order(photo, files)) else {}


def derive(photo: Photo, files: Sequence[File]) -> None:
    """Set the photo's DERIVED fields from its files. What was corrected in Kindred stays."""
    photo.missing = all(file.status != File.Status.OK for file in files)
    photo.name = _name_of(photo, files)
    tops = (file.stack_id for file in files if file.stack_id != photo.pk)
    photo.top_id = next(filter(None, tops), None)

    corrected = DATE * (photo.taken_source == CORRECTED) + ("caption",) * photo.caption_corrected
    for field, value in said_by(photo, files).items():
        if field not in corrected:
            setattr(photo, field, datetime.fromisoformat(value) if field == "taken" else value)


def _name_of(photo: Photo, files: Sequence[File]) -> str:
    """That of a file which is there and holds the picture as shown. It changes only if it must."""

    def unfitness(file: File) -> tuple[bool, bool, bool, int]:
        is_away, is_renaming = file.status != File.Status.OK, file.shown_name != photo.name
        return is_away, file.digest != photo.digest, is_renaming, file.pk

    return min(files, key=unfitness).shown_name if files else photo.name


def _in_order(photo: Photo, files: Sequence[File]) -> list[Facts]:
    said = sorted((file.facts for file in files if file.facts), key=lambda facts: facts["read"])
    return [photo.legacy, *said] if photo.legacy else said


def _combined(said: Sequence[Facts]) -> Facts:
    """Copies add to each other. Where they differ, the last to speak has the say."""

    def last(field: str) -> Any:
        return next((facts[field] for facts in said[::-1] if facts[field]), said[-1][field])

    placed = next((facts for facts in said[::-1] if facts["lat"] is not None), said[-1])
    return {
        **_best_date(said),
        **{field: placed[field] for field in ("lat", "lon")},
        **{field: last(field) for field in ("caption", "rating")},
        **{
            field: list(lines(word for facts in said for word in facts[field]))
            for field in ("keywords", "people_hints")
        },
    }


def _best_date(said: Sequence[Facts]) -> Facts:
    dated = [facts for facts in said[::-1] if facts["taken"]]
    if not dated:
        return {}
    best = max(dated, key=lambda facts: TRUST.get(facts["taken_source"], TRUST_IN_TAGS))
    if best["taken_source"] == "file":  # Copying and editing only ever make a file younger.
        best = min(dated, key=lambda facts: facts["taken"])
    return {field: best[field] for field in DATE}
