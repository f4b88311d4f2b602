"""Changing who may see a photo. Nothing else does."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import F, Q, QuerySet
from django.dispatch import Signal

from photoapp.base.batches import batched
from photoapp.library.models import Audience, File, Photo, queue_reading

joined_twin = Signal()
"""Files of `photo` went to `twin`, which gains what was said of it. With `is_kept`, others stay."""


def hand_over(files: QuerySet[File], audience: Audience) -> set[int]:
    """Give these files to the audience, and their photos where that can be.

    A photo stays behind if the audience has its own already, or if its other files still need
    it. Returns the photos that have changed.
    """
    given, changed = defaultdict(set), set()
    others = files.exclude(photo=None).exclude(audience.q("photo__"))
    for pk, photo_id in others.values_list("pk", "photo"):
        given[photo_id].add(pk)
    for ids in batched(given):
        photos = list(Photo.objects.filter(pk__in=ids).prefetch_related("files__folder"))
        theirs = Photo.objects.filter(audience.q(), digest__in=[photo.digest for photo in photos])
        twins = dict(theirs.values_list("digest", "pk"))
        moving = []
        for photo in photos:
            rest = [file for file in photo.files.all() if file.pk not in given[photo.pk]]
            leaving = [file for file in photo.files.all() if file not in rest]
            is_kept = _is_kept(photo, leaving, rest)
            if (twin := twins.get(photo.digest)) and (_present(leaving) or not is_kept):
                File.objects.filter(pk__in=given[photo.pk]).update(photo=twin)
                if not (is_kept and photo.private):
                    _join(photo, Photo.objects.get(pk=twin), is_kept)
            elif is_kept:
                _detach(leaving)
            else:
                _leave_behind(rest, photo)
                twins[photo.digest] = photo.pk
                moving.append(photo.pk)
        Photo.objects.filter(pk__in=moving).update(**audience._asdict())
        changed |= {*ids, *twins.values()}
    return changed.union(*map(_part_mixed_stacks, batched(changed)))


def _is_kept(photo: Photo, leaving: list[File], rest: list[File]) -> bool:
    """A private photo goes only with a file that is there, and leaves none in a family folder."""
    staying = _present(rest)
    if photo.private and _present(leaving):
        return any(file.folder.owner_id is None for file in staying)
    return bool(staying)


def _present(files: list[File]) -> list[File]:
    return [file for file in files if file.status != File.Status.MISSING]


def _join(photo: Photo, twin: Photo, is_kept: bool) -> None:
    if not photo.trashed:
        Photo.objects.filter(pk=twin.pk).update(trashed=None)
    joined_twin.send(Photo, photo=photo, twin=twin, is_kept=is_kept)


def _leave_behind(files: list[File], photo: Photo) -> None:
    """What forgotten files said may have come from one of these."""
    if files:
        _detach(files)
        Photo.objects.filter(pk=photo.pk).update(legacy={})


def _detach(files: list[File]) -> None:
    """They are read again as photos of their own, and take what they said with them."""
    if not files:
        return
    rows = File.objects.filter(pk__in=[file.pk for file in files])
    rows.filter(status=File.Status.MISSING).delete()
    rows.update(photo=None, digest="", status=File.Status.NEW, facts={}, stack=None, role="")
    queue_reading(rows.values_list("pk", flat=True))


def _part_mixed_stacks(photo_ids: Iterable[int]) -> set[int]:
    alike = Q(stack__owner=F("photo__owner")) | Q(stack__owner=None, photo__owner=None)
    stacked = File.objects.filter(Q(photo__in=photo_ids, stack__gt=0) | Q(stack__in=photo_ids))
    mixed = stacked.exclude(alike, stack__private=F("photo__private"))
    beneath = {photo for photo in mixed.values_list("photo", flat=True) if photo}
    mixed.update(stack=None, role="")
    return beneath
