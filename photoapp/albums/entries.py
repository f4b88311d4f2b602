"""Putting photos into an album, and taking them out."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from photoapp.albums.models import Album, Entry
from photoapp.base.batches import batched


@transaction.atomic
def append(album: Album, photo_ids: Sequence[int]) -> None:
    """Give a place at the end to each photo that has never been in the album."""
    last = album.entries.aggregate(last=Max("position", default=0))["last"]
    Entry.objects.bulk_create(
        (
            Entry(album=album, photo_id=photo_id, position=position)
            for position, photo_id in enumerate(photo_ids, last + 1)
        ),
        ignore_conflicts=True,
    )
    Album.objects.filter(pk=album.pk).update(changed=timezone.now())


def set_removed(album: Album, photo_ids: Sequence[int], removed: bool) -> None:
    for ids in batched(photo_ids):
        album.entries.filter(photo__in=ids).update(removed=removed)
