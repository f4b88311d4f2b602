"""Putting photos into an album, taking them out and arranging them."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from photoapp.albums.models import Album, Entry
from photoapp.base.batches import batched, update_rows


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


@transaction.atomic
def arrange(album: Album, photo_ids: Sequence[int], *, before: int | None) -> None:
    """Move photos in front of another, or to the end. The rest keep the order that they show in."""
    ordering = {
        Album.Order.OLDEST.value: ("photo__taken", "photo_id"),
        Album.Order.NEWEST.value: ("-photo__taken", "-photo_id"),
        Album.Order.ARRANGED.value: ("position", "photo_id"),
    }[album.order]
    entries = dict(album.entries.order_by(*ordering).values_list("photo", "pk"))
    order, moving = list(entries), set(photo_ids)
    gap = order.index(before) if before in entries else len(order)
    places = {photo: (gap, 0) if photo in moving else (at, 1) for at, photo in enumerate(order)}
    order.sort(key=places.__getitem__)
    update_rows(Entry, ["position"], ((at, entries[photo]) for at, photo in enumerate(order, 1)))
    Album.objects.filter(pk=album.pk).update(order=Album.Order.ARRANGED)
