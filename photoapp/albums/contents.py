"""Which albums someone may see, and what is in them."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from photoapp.accounts.models import Member
from photoapp.albums.models import Album, Entry
from photoapp.library.access import visible_to
from photoapp.library.models import Photo


def visible_albums(member: Member) -> QuerySet[Album]:
    """Someone else's album is left out if it has photos and none of them may be seen."""
    entries = Entry.objects.filter(album=OuterRef("pk"))
    seen = entries.filter(visible_to(member, "photo__"))
    return Album.objects.filter(Q(creator=member) | Exists(seen) | ~Exists(entries), deleted=False)


def album_photos(album: Album, photos: QuerySet[Photo]) -> QuerySet[Photo]:
    """Those of the photos that are in the album, in its order."""
    return photos.filter(entries__album=album, entries__removed=False).order_by("taken", "pk")
