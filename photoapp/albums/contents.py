"""Which albums someone may see, and what is in them."""

import re

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from photoapp.accounts.models import Member
from photoapp.albums.models import Album, Entry
from photoapp.albums.searching import search_of
from photoapp.base.batches import listed
from photoapp.library.access import visible_to
from photoapp.library.models import Photo
from photoapp.library.paging import AS_ARRANGED, NEWEST_FIRST, OLDEST_FIRST, Order
from photoapp.search.terms import among
from photoapp.web.forms import ids_among


def visible_albums(member: Member, *, deleted: bool = False) -> QuerySet[Album]:
    """The member's own, and the family's."""
    entries, seen = Entry.objects.filter(album=OuterRef("pk")), visible_to(member, "photo__")
    # Nobody chose to show an album that has no owner, so it leaves the view with its photos.
    has_photos = Exists(entries.filter(seen, removed=False)) | ~Exists(entries.exclude(seen))
    shown = Q(private=False) & (Q(creator__isnull=False) | has_photos)
    return Album.objects.filter(Q(creator=member) | shown, deleted=deleted)


def album_order(album: Album) -> Order:
    if album.order == Album.Order.ARRANGED:
        return AS_ARRANGED
    return NEWEST_FIRST if album.order == Album.Order.NEWEST else OLDEST_FIRST


def album_photos(album: Album, photos: QuerySet[Photo]) -> QuerySet[Photo]:
    """Those of the photos that are in the album, in its order."""
    if album.search:
        photos = photos.filter(search_of(album).condition())
    elif album.order == Album.Order.ARRANGED:
        photos = photos.filter(entries__album=album, entries__removed=False)
        photos = photos.annotate(position=F("entries__position"))
    else:
        photos = photos.filter(among(album.entries.filter(removed=False).values("photo")))
    return album_order(album).sort(photos)


def holds_nothing_else(album: Album, photo_ids: list[int]) -> bool:
    return not album.entries.filter(removed=False).exclude(photo__in=listed(photo_ids)).exists()


def place_in(album: Album, photos: QuerySet[Photo], place: str) -> str:
    """The same place, or that of the same photo if the album has since come to run another way."""
    is_by_date = re.fullmatch(r"\d{14}-\d+", place) is not None
    if not place or is_by_date != (album.order == Album.Order.ARRANGED):
        return place
    photo = album_photos(album, photos).filter(pk__in=ids_among(place.split("-")[1:])).first()
    return album_order(album).place_of(photo) if photo else ""


def album_cover(album: Album, photos: QuerySet[Photo]) -> Photo | None:
    inside = album_photos(album, photos)
    return inside.filter(Q(pk=album.cover_id)).first() or inside.first()
