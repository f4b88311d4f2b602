"""What can be done to a selection of photos, and mostly undone again."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils import timezone

from photoapp.accounts.models import Member
from photoapp.albums import entries
from photoapp.albums.contents import album_photos
from photoapp.albums.forms import ALBUM_GONE, UNTITLED
from photoapp.albums.models import Album, Favourite, Revision
from photoapp.albums.revisions import revise
from photoapp.base.batches import listed
from photoapp.base.errors import Refusal
from photoapp.library.access import meant_for, trashed_photos, visible_photos
from photoapp.library.models import Photo
from photoapp.people.changes import photos_changed


@dataclass
class Selection:
    member: Member
    photo_ids: list[int]
    album: Album | None = None
    new_album: str = ""
    """The title of an album to add them to, in place of one that exists."""
    shows_new_album: bool = False
    """Whether the family is to see that album."""
    is_undo: bool = False
    """Then it also reaches photos that have left the view since, as for the trash."""

    @property
    def photos(self) -> QuerySet[Photo]:
        return self.among(visible_photos(self.member))

    def among(self, shown: QuerySet[Photo]) -> QuerySet[Photo]:
        reached = Photo.objects.filter(meant_for(self.member)) if self.is_undo else shown
        return reached.filter(pk__in=listed(self.photo_ids)).order_by("taken", "pk")

    @property
    def gathered_album(self) -> Album:
        if not self.album:
            raise Refusal(ALBUM_GONE)
        if self.album.search:
            raise Refusal("Choose an album that does not fill itself.")
        return self.album


@dataclass
class Change:
    apply: Callable[[Selection], list[int]]
    """Returns the photos that it changed, so that undoing leaves the others as they were."""
    report: str
    opposite: str
    for_everyone: bool = False


def _ids(photos: QuerySet[Photo]) -> list[int]:
    return list(photos.values_list("pk", flat=True))


def _set(photos: QuerySet[Photo], **values: Any) -> list[int]:
    ids = _ids(photos.exclude(**values))
    Photo.objects.filter(pk__in=listed(ids)).update(**values)
    photos_changed(ids)
    return ids


def _favourite(chosen: Selection) -> list[int]:
    ids = _ids(chosen.photos.exclude(favourites__member=chosen.member))
    Favourite.objects.bulk_create(Favourite(member=chosen.member, photo_id=pk) for pk in ids)
    return ids


def _unfavourite(chosen: Selection) -> list[int]:
    ids = _ids(chosen.photos.filter(favourites__member=chosen.member))
    Favourite.objects.filter(member=chosen.member, photo__in=listed(ids)).delete()
    return ids


def _trash(chosen: Selection) -> list[int]:
    return _set(chosen.photos.filter(trashed=None), trashed=timezone.now())


def _restore(chosen: Selection) -> list[int]:
    return _set(chosen.among(trashed_photos(chosen.member)), trashed=None)


def _add(chosen: Selection) -> list[int]:
    if not chosen.album and not chosen.is_undo:
        if not chosen.new_album:
            raise Refusal(UNTITLED)
        chosen.album = Album.objects.create(
            title=chosen.new_album, creator=chosen.member, private=not chosen.shows_new_album
        )
    album = chosen.gathered_album
    ids = _ids(chosen.photos.exclude(pk__in=album.entries.filter(removed=False).values("photo")))
    entries.append(album, ids)
    entries.set_removed(album, ids, False)
    return ids


def _remove(chosen: Selection) -> list[int]:
    album = chosen.gathered_album
    ids = _ids(chosen.photos.filter(entries__album=album, entries__removed=False))
    entries.set_removed(album, ids, True)
    return ids


CHANGES = {
    "favourite": Change(_favourite, "Added {photos} to your favourites.", "unfavourite", True),
    "unfavourite": Change(_unfavourite, "Took {photos} out of your favourites.", "favourite", True),
    "archive": Change(lambda s: _set(s.photos, archived=True), "Archived {photos}.", "unarchive"),
    "unarchive": Change(
        lambda s: _set(s.photos, archived=False), "Put {photos} back on the timeline.", "archive"
    ),
    "trash": Change(_trash, "Moved {photos} to the trash.", "restore"),
    "restore": Change(_restore, "Restored {photos}.", "trash"),
    "add": Change(_add, "Added {photos} to {album}.", "remove"),
    "remove": Change(_remove, "Removed {photos} from {album}.", "add"),
}


def find_change(name: str, member: Member) -> Change:
    if not (member.can_edit or (name in CHANGES and CHANGES[name].for_everyone)):
        raise PermissionDenied
    if name not in CHANGES:
        raise Refusal("Choose what to do with the photos.")
    return CHANGES[name]


def choose_cover(chosen: Selection) -> Revision:
    if not chosen.album or not (cover := album_photos(chosen.album, chosen.photos).first()):
        raise Refusal("Choose a photo that is in the album.")
    return revise(chosen.album, chosen.member, cover_id=cover.pk)
