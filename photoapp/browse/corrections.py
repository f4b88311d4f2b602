"""Dates, captions and turns corrected in Kindred. The files stay as they are."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from photoapp.accounts.models import Member
from photoapp.base.batches import batched, update_rows
from photoapp.base.errors import Refusal
from photoapp.browse.dating import NewDate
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
        source = {"taken_source": CORRECTED, "utc_offset": None}
        edits["date"] = [(p, {"taken": moments[p.taken].isoformat(), **source}) for p in photos]
    if caption is not None:
        typed = {"caption": paragraph(caption), "caption_corrected": True}
        edits["caption"] = [(photo, typed) for photo in photos]
    if not edits:
        raise Refusal("Change the date or the caption first.")
    together = [edit for alike in edits.values() for edit in alike]
    return _correct(member, together, f"Changed the {' and '.join(edits)} of")


@transaction.atomic
def rotate(member: Member, photo_ids: list[int], quarters: int) -> Correction:
    stills = [photo for photo in _chosen(member, photo_ids) if photo.kind == "photo"]
    if not stills:
        raise Refusal("Videos cannot be rotated.")
    return _correct(member, [(p, {"turns": (p.turns + quarters) % 4}) for p in stills], "Rotated")


@transaction.atomic
def undo(correction: Correction) -> None:
    """What was changed again since is left as it is."""
    if not Correction.objects.filter(pk=correction.pk, undone=False).update(undone=True):
        return
    locked = _locked(Photo.objects.all(), (pk for pk, _, _ in correction.changes))
    photos = {photo.pk: photo for photo in locked}
    _apply(
        (photos[pk], before)
        for pk, before, after in correction.changes
        if pk in photos and _values(photos[pk], after) == after
    )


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
    rows = photos.select_for_update().order_by("pk")
    return [photo for batch in batched(sorted(set(ids))) for photo in rows.filter(pk__in=batch)]


def _values(photo: Photo, like: Values) -> Values:
    values = vars(photo) | {"taken": photo.taken.isoformat()}
    return {field: values[field] for field in like}


def _apply(edits: Iterable[Edit]) -> None:
    rows, changed = defaultdict(list), set()
    for photo, values in edits:
        fields = values | _turn(photo, values.get("turns", photo.turns))
        rows[tuple(fields)].append((*fields.values(), photo.pk))
        changed.add(photo.pk)
    for columns, alike in rows.items():
        update_rows(Photo, columns, alike)
    photos_changed(changed)


def _turn(photo: Photo, turns: int) -> Values:
    """Move the faces along. Returns the photo's size, if that changes too."""
    if quarters := (turns - photo.turns) % 4:
        move_faces(photo, lambda box: box.turned(CLOCKWISE[quarters]))
    return {"width": photo.height, "height": photo.width} if quarters % 2 else {}
