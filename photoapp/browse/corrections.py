"""Dates, captions and turns corrected in Kindred. The files stay as they are."""

from collections.abc import Callable, Sequence
from datetime import date, datetime, time
from typing import Any

from django.db import transaction

from photoapp.accounts.models import Member
from photoapp.base.batches import batched
from photoapp.base.errors import Refusal
from photoapp.formats.dates import is_possible
from photoapp.formats.geometry import CLOCKWISE
from photoapp.library.facts import CORRECTED
from photoapp.library.models import Correction, Photo
from photoapp.people.changes import photos_changed
from photoapp.people.intake import move_faces

Values = dict[str, Any]
"""Fields of a photo, as JSON holds them."""
Change = Callable[[Photo], Values]


def to_day(day: date, clock: time | None) -> Change:
    """Without a time, each photo keeps its own, and so they keep their order."""
    return lambda photo: _dated(
        datetime.combine(day, photo.taken.time() if clock is None else clock)
    )


def shifted(photos: Sequence[Photo], day: date, clock: time | None) -> Change:
    """For a camera whose clock was wrong: the earliest photo gets the date, and the rest follow."""
    earliest = min(photos, key=lambda photo: photo.taken)
    shift = datetime.fromisoformat(to_day(day, clock)(earliest)["taken"]) - earliest.taken
    return lambda photo: _dated(photo.taken + shift)


def captioned(caption: str) -> Change:
    return lambda photo: {"caption": caption, "caption_corrected": True}


def turned(quarters: int) -> Change:
    return lambda photo: {"turns": (photo.turns + quarters) % 4}


@transaction.atomic
def correct(member: Member, photos: Sequence[Photo], change: Change, summary: str) -> Correction:
    changes = []
    for photo in _locked([photo.pk for photo in photos]):
        after = change(photo)
        changes.append([photo.pk, _values(photo, after), after])
        _apply(photo, after)
    photos_changed(photo.pk for photo in photos)
    return Correction.objects.create(member=member, summary=summary, changes=changes)


@transaction.atomic
def undo(correction: Correction) -> None:
    """Photos that were changed again since are left as they are."""
    if not Correction.objects.filter(pk=correction.pk, undone=False).update(undone=True):
        return
    changes = {pk: (before, after) for pk, before, after in correction.changes}
    for photo in _locked(list(changes)):
        before, after = changes[photo.pk]
        if _values(photo, after) == after:
            _apply(photo, before)
    photos_changed(changes)


def _dated(taken: datetime) -> Values:
    if not is_possible(taken):
        raise Refusal(f"No photo can have been taken in the year {taken.year}.")
    return {"taken": taken.isoformat(), "taken_source": CORRECTED, "utc_offset": None}


def _locked(ids: list[int]) -> list[Photo]:
    rows = Photo.objects.select_for_update().order_by("pk")
    return [photo for batch in batched(sorted(ids)) for photo in rows.filter(pk__in=batch)]


def _values(photo: Photo, like: Values) -> Values:
    values = vars(photo) | {"taken": photo.taken.isoformat()}
    return {field: values[field] for field in like}


def _apply(photo: Photo, values: Values) -> None:
    fields = dict(values)
    if "taken" in values:
        fields["taken"] = datetime.fromisoformat(values["taken"])
    if quarters := (values.get("turns", photo.turns) - photo.turns) % 4:
        move_faces(photo, lambda box: box.turned(CLOCKWISE[quarters]))
        if quarters % 2:
            fields |= {"width": photo.height, "height": photo.width}
    Photo.objects.filter(pk=photo.pk).update(**fields)
