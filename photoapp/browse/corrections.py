"""Dates, captions and turns corrected in Kindred. The files stay as they are."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, time, timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from photoapp.accounts.models import Member
from photoapp.base.batches import listed, update_rows
from photoapp.base.errors import Refusal
from photoapp.browse.dating import NewDate
from photoapp.formats.geometry import CLOCKWISE, Box
from photoapp.formats.text import paragraph
from photoapp.library.access import visible_photos
from photoapp.library.dated import is_dated
from photoapp.library.facts import CORRECTED, DATE
from photoapp.library.models import Correction, Photo
from photoapp.people.changes import photos_changed
from photoapp.people.estimates import Dater
from photoapp.people.intake import move_faces
from photoapp.web.tags import counted

READ = (*DATE, "caption", "caption_corrected", "turns", "width", "height", "kind")
"""All that a correction needs of a photo."""

BY_HAND = {"taken_source": CORRECTED, "utc_offset": None}

Values = dict[str, Any]
"""Fields of a photo, as JSON holds them."""
Edit = tuple[Photo, Values]
"""One thing about one photo: its date, its caption or its turns."""


@transaction.atomic
def describe(
    member: Member, photo_ids: list[int], when: NewDate | None, caption: str | None
) -> Correction:
    """Change the date, the caption or both, as one correction. None leaves either as it is."""
    photos = _chosen(member, photo_ids)
    edits: dict[str, list[Edit]] = {}
    if when:
        moments = when.replacing(photo.taken for photo in photos)
        edits["date"] = [(p, {"taken": moments[p.taken].isoformat(), **BY_HAND}) for p in photos]
    if caption is not None:
        typed = {"caption": paragraph(caption), "caption_corrected": True}
        edits["caption"] = [(photo, typed) for photo in photos]
    if not edits:
        raise Refusal("Change the date or the caption first.")
    together = [edit for alike in edits.values() for edit in alike]
    return _correct(member, together, f"Changed the {' and '.join(edits)} of")


@transaction.atomic
def date_by_faces(member: Member, photo_ids: list[int]) -> Correction:
    """Each photo goes to the middle of its likeliest year, where they keep their order.

    A date that a file states gives way only if its photo is chosen alone.
    """
    photos = sorted(_chosen(member, photo_ids), key=lambda photo: (photo.taken, photo.pk))
    photos = [photo for photo in photos if len(photos) == 1 or not is_dated(photo)]
    guesses, edits = Dater().guesses(photos), []
    for place, photo in enumerate(photo for photo in photos if photo.pk in guesses):
        moment = datetime.combine(guesses[photo.pk].day, time(12)) + timedelta(seconds=place)
        edits.append(
            (
                photo,
                {
                    "taken": moment.isoformat(),
                    **BY_HAND,
                },
            )
        )
    if not edits:
        raise Refusal(
            "The faces suggest no other date. That takes someone with a birth date, "
            "or with other photos that have dates."
        )
    return _correct(member, edits, "Went by the faces to date")


@transaction.atomic
def rotate(member: Member, photo_ids: list[int], quarters: int) -> Correction:
    stills = [photo for photo in _chosen(member, photo_ids) if photo.kind == "photo"]
    if not stills:
        raise Refusal("Videos cannot be rotated.")
    return _correct(member, [(p, {"turns": (p.turns + quarters) % 4}) for p in stills], "Rotated")


@transaction.atomic
def undo(correction: Correction) -> bool:
    """What was changed again since is left as it is. Returns whether all was undone."""
    if not Correction.objects.filter(pk=correction.pk, undone=False).update(undone=True):
        raise Refusal("That was already undone.")
    locked = _locked(Photo.objects.all(), (pk for pk, _, _ in correction.changes))
    photos = {photo.pk: photo for photo in locked}
    edits = [
        (photos[pk], before)
        for pk, before, after in correction.changes
        if pk in photos and _values(photos[pk], after) == after
    ]
    if not edits:
        raise Refusal("That has been changed again since, and stays as it is now.")
    _apply(edits)
    return len(edits) == len(correction.changes)


def _chosen(member: Member, photo_ids: list[int]) -> list[Photo]:
    if photos := _locked(visible_photos(member), photo_ids):
        return photos
    raise Refusal("Select some photos first.")


def _correct(member: Member, edits: list[Edit], verb: str) -> Correction:
    changes = [[photo.pk, _values(photo, after), after] for photo, after in edits]
    _apply(edits)
    summary = f"{verb} {counted(len(dict(edits)), 'photo')}"
    return Correction.objects.create(member=member, summary=summary, changes=changes)


def _locked(photos: QuerySet[Photo], ids: Iterable[int]) -> list[Photo]:
    return list(photos.filter(pk__in=listed(ids)).only(*READ).select_for_update().order_by("pk"))


def _values(photo: Photo, like: Values) -> Values:
    values = vars(photo) | {"taken": photo.taken.isoformat()}
    return {field: values[field] for field in like}


def _apply(edits: list[Edit]) -> None:
    rows, turned = defaultdict(list), defaultdict(list)
    for photo, values in edits:
        if quarters := (values.get("turns", photo.turns) - photo.turns) % 4:
            turned[quarters].append(photo.pk)
        fields = values | ({"width": photo.height, "height": photo.width} if quarters % 2 else {})
        rows[tuple(fields)].append((*fields.values(), photo.pk))
    for columns, alike in rows.items():
        update_rows(Photo, columns, alike)
    for quarters, photo_ids in turned.items():
        move_faces(photo_ids, partial(Box.turned, orientation=CLOCKWISE[quarters]))
    photos_changed(photo.pk for photo, _ in edits)
