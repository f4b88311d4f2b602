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
"""Fields of a photo as JSON holds them, when they were `read`, and whether they were `revised`."""

DATE = ("taken", "taken_source", "utc_offset")
SAID = (*DATE, "lat", "lon", "caption", "rating", "keywords", "people_hints")
DERIVED = (*SAID, "missing", "private", "top_id")


def is_from_tags(source: str) -> bool:
    return source not in TRUST


def facts_of(metadata: Metadata, file: File, photo: Photo) -> Facts:
    """What the file says now that it has been read, and is to hold this photo."""
    before = file.facts if photo.pk and file.photo_id == photo.pk else {}
    facts = {
        "read": time.time(),
        "revised": bool(before),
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
    if before and metadata.problems:  # What could not be read was not dropped.
        return before | _combined([before, facts])
    earlier = [before] if before else []
    if photo.taken_source == "file":
        earlier.append(
            {"taken": photo.taken.isoformat(), "taken_source": "file", "utc_offset": None}
        )
    return facts | _best_date([*earlier, facts])


def derive(photo: Photo, files: Sequence[File]) -> None:
    """Set the photo's DERIVED fields from its files. What was corrected in Kindred stays."""
    present = [file for file in files if file.status == File.Status.OK]
    photo.missing = not present
    photo.private = all(file.folder.owner_id for file in present)
    tops = (file.stack_id for file in files if file.stack_id != photo.pk)
    photo.top_id = next(filter(None, tops), None)

    if not (all_said := _in_order(files)):
        return
    # A file that is gone has its say, as after a move, until one that is there is revised.
    is_revised = any(file.facts.get("revised") for file in present)
    values = _combined(_in_order(present) if is_revised else all_said) | _best_date(all_said)
    corrected = DATE * (photo.taken_source == CORRECTED) + ("caption",) * photo.caption_corrected
    for field, value in values.items():
        if field not in corrected:
            setattr(photo, field, datetime.fromisoformat(value) if field == "taken" else value)


def _in_order(files: Sequence[File]) -> list[Facts]:
    return sorted((file.facts for file in files if file.facts), key=lambda facts: facts["read"])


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
