"""Dates, captions and turns corrected in Kindred. The files stay as they are."""

from collections.abc import Iterable
from datetime import date, datetime, time
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from photoapp.accounts.models import Member
from photoapp.base.batches import batched
from photoapp.base.errors import Refusal
from photoapp.formats.dates import is_possible
from photoapp.formats.geometry import CLOCKWISE
from photoapp.formats.text import paragraph
from photoapp.library.access import visible_photos
from photoapp.library.facts import CORRECTED
from photoapp.library.models import Correction, Photo
from photoapp.people.changes import photos_changed
from photoapp.people.intake import move_faces
from photoapp.web.tags import counted

Values = dict[str, Any]
"""Fields of a photo, as JSON holds them."""


@transaction.atomic
def set_date(
    member: Member, photo_ids: list[int], day: date, clock: time | None, shift: bool = False
) -> Correction:
    """Without a time, each photo keeps its own, and so they keep their order.

    `shift` is for a camera whose clock was wrong: the earliest gets the date, and the rest follow.
    """
    photos = _chosen(member, photo_ids)
    dates = {p: datetime.combine(day, p.taken.time() if clock is None else clock) for p in photos}
    if shift:
        earliest = min(photos, key=lambda photo: photo.taken)
        _dated(dates[earliest])  # Refused here, before a sum can run off the calendar.
        dates = {photo: dates[earliest] + (photo.taken - earliest.taken) for photo in photos}
    return _correct(member, {p: _dated(taken) for p, taken in dates.items()}, "Changed the date of")


@transaction.atomic
def set_caption(member: Member, photo_ids: list[int], caption: str) -> Correction:
    photos = _chosen(member, photo_ids)
    values = {"caption": paragraph(caption), "caption_corrected": True}
    return _correct(member, dict.fromkeys(photos, values), "Changed the caption of")


@transaction.atomic
def rotate(member: Member, photo_ids: list[int], quarters: int) -> Correction:
    stills = [photo for photo in _chosen(member, photo_ids) if photo.kind == "photo"]
    if not stills:
        raise Refusal("Videos cannot be rotated.")
    return _correct(member, {p: {"turns": (p.turns + quarters) % 4} for p in stills}, "Rotated")


@transaction.atomic
def undo(correction: Correction) -> None:
    """Photos that were changed again since are left as they are."""
    if not Correction.objects.filter(pk=correction.pk, undone=False).update(undone=True):
        return
    changes = {pk: (before, after) for pk, before, after in correction.changes}
    for photo in _locked(Photo.objects.all(), changes):
        before, after = changes[photo.pk]
        if _values(photo, after) == after:
            _apply(photo, before)
    photos_changed(changes)


def _chosen(member: Member, photo_ids: list[int]) -> list[Photo]:
    if photos := _locked(visible_photos(member), photo_ids):
        return photos
    raise Refusal("Select some photos first.")


def _correct(member: Member, values: dict[Photo, Values], verb: str) -> Correction:
    changes = []
    for photo, after in values.items():
        changes.append([photo.pk, _values(photo, after), after])
        _apply(photo, after)
    photos_changed(photo.pk for photo in values)
    summary = f"{verb} {counted(len(changes), 'photo')}"
    return Correction.objects.create(member=member, summary=summary, changes=changes)


def _dated(taken: datetime) -> Values:
    if not is_possible(taken):
        raise Refusal(f"No photo can have been taken in the year {taken.year}.")
    return {"taken": taken.isoformat(), "taken_source": CORRECTED, "utc_offset": None}


def _locked(photos: QuerySet[Photo], ids: Iterable[int]) -> list[Photo]:
    rows = photos.select_for_update().order_by("pk")
    return [photo for batch in batched(sorted(set(ids))) for photo in rows.filter(pk__in=batch)]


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
