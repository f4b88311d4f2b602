"""The sets of photos that can be shown as a grid and stepped through in the viewer."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from photoapp.accounts.models import Member
from photoapp.albums.contents import album_order, album_photos, visible_albums
from photoapp.albums.models import Album
from photoapp.albums.searching import favourites_of, find, search_of
from photoapp.base.errors import Refusal
from photoapp.browse import memories
from photoapp.browse.directories import Directory, present_files
from photoapp.browse.suggestions import search_address
from photoapp.library.access import trashed_photos, visible_folders, visible_photos, without_twins
from photoapp.library.models import File, Photo
from photoapp.library.paging import LAST_ADDED_FIRST, NEWEST_FIRST, OLDEST_FIRST, Order
from photoapp.library.ranking import Ranking
from photoapp.people.access import visible_people
from photoapp.people.models import Person
from photoapp.search.finding import Findings
from photoapp.search.terms import among, showing
from photoapp.uploads.layout import uploaded_by

BY_DAY, BY_MONTH, BY_YEAR, UNBROKEN = "D j M Y", "F Y", "Y", ""
"""Date formats for headings. Photos with the same heading stand together."""


@dataclass
class Collection:
    key: str
    """What `named` finds it by."""
    title: str
    address: str
    photos: QuerySet[Photo]
    order: Order = NEWEST_FIRST
    headings: str = BY_DAY
    album: Album | None = None
    person: Person | None = None
    ranks: Sequence[QuerySet[Photo]] = ()
    """The same photos with the best set apart, if some come ahead of others."""
    featuring: Set[int] = frozenset()
    """The ids of the people at whose appearance its videos start."""

    @property
    def ranking(self) -> Ranking:
        return Ranking(self.ranks or [self.photos], self.order)

    @property
    def query(self) -> str:
        """What an address ends with to be taken as within this collection."""
        return f"?{urlencode({'in': self.key}, safe=':')}" if self.key else ""

    def address_at(self, place: str) -> str:
        return _at(self.address, place)

    def address_of(self, photo: Photo, place: str = "") -> str:
        """The viewer's. With a place, it steps on from there wherever the photo now belongs."""
        return _at(reverse("photo", args=[photo.pk]) + self.query, place)


def _at(address: str, place: str) -> str:
    return f"{address}{'&' if '?' in address else '?'}at={quote(place)}" if place else address


def timeline(member: Member) -> Collection:
    photos = without_twins(visible_photos(member).filter(archived=False), member)
    return Collection("", "Photos", reverse("timeline"), photos)


def favourites(member: Member) -> Collection:
    photos = visible_photos(member).filter(favourites_of(member))
    return Collection("favourites", "Favourites", reverse("favourites"), photos, headings=BY_YEAR)


def archive(member: Member) -> Collection:
    photos = visible_photos(member).filter(archived=True)
    return Collection("archive", "Archive", reverse("archive"), photos, headings=BY_MONTH)


def trash(member: Member) -> Collection:
    if not member.can_edit:
        raise PermissionDenied
    return Collection("trash", "Trash", reverse("trash"), trashed_photos(member), headings=BY_MONTH)


def on_this_day(member: Member) -> Collection:
    photos = memories.on_this_day(timeline(member).photos, timezone.localdate())
    return Collection("today", "On this day", reverse("on_this_day"), photos, headings=BY_YEAR)


def uploads(member: Member) -> Collection:
    files = uploaded_by(member).filter(status=File.Status.OK, photo__isnull=False)
    photos = visible_photos(member).filter(among(files.values("photo")))
    return Collection(
        "uploads", "Your uploads", reverse("upload"), photos, LAST_ADDED_FIRST, UNBROKEN
    )


def of_album(album: Album, member: Member) -> Collection:
    key, address = f"album:{album.pk}", reverse("album", args=[album.pk])
    photos = album_photos(album, visible_photos(member))
    order, people = album_order(album), search_of(album).people(negated=False)
    return Collection(
        key, album.title, address, photos, order, UNBROKEN, album=album, featuring=people
    )


def of_person(person: Person, member: Member, *, oldest_first: bool = False) -> Collection:
    key, address, order = f"person:{person.pk}", reverse("person", args=[person.pk]), NEWEST_FIRST
    if oldest_first:
        key, address, order = f"{key}:oldest", f"{address}?order=oldest", OLDEST_FIRST
    photos = visible_photos(member).filter(showing([person.pk]))
    return Collection(
        key, str(person), address, photos, order, BY_YEAR, person=person, featuring={person.pk}
    )


def of_search(text: str, found: Findings) -> Collection:
    return Collection(
        f"search:{text}",
        "Search",
        search_address(text),
        found.photos,
        headings=BY_MONTH,
        ranks=found.ranks,
        featuring=found.used.people(negated=False),
    )


def of_directory(directory: Directory, member: Member) -> Collection:
    files = present_files(member).filter(directory=str(directory.path), photo__isnull=False)
    key, address = f"folder:{directory.root.pk}:{directory.text}", directory.get_absolute_url()
    photos = visible_photos(member).filter(among(files.values("photo")))
    return Collection(key, str(directory), address, photos, OLDEST_FIRST, UNBROKEN)


def find_directory(folder_id: int, path: str, member: Member) -> Directory:
    return Directory.from_text(visible_folders(member).get(pk=folder_id), path)


def find_person(person_id: int, member: Member) -> Person:
    return visible_people(member).with_portraits().get(pk=person_id).current


FIXED = {
    "": timeline,
    "favourites": favourites,
    "archive": archive,
    "trash": trash,
    "today": on_this_day,
    "uploads": uploads,
}


def named(key: str, member: Member) -> Collection:
    try:
        match key.split(":", 1):
            case [name] if name in FIXED:
                return FIXED[name](member)
            case ["album", pk]:
                return of_album(visible_albums(member).get(pk=int(pk)), member)
            case ["person", rest]:
                pk = rest.removesuffix(":oldest")
                return of_person(find_person(int(pk), member), member, oldest_first=pk != rest)
            case ["search", text]:
                return of_search(text, find(text, member))
            case ["folder", rest]:
                pk, path = rest.split(":", 1)
                return of_directory(find_directory(int(pk), path, member), member)
    except (ValueError, Refusal) as error:
        raise ObjectDoesNotExist(error) from error
    raise ObjectDoesNotExist("No such collection.")
