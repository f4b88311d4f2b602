"""What a link shows: never more than the whole family sees, whoever made it."""

from django.db.models import QuerySet

from photoapp.albums.contents import album_order, album_photos
from photoapp.albums.models import Album
from photoapp.library.access import in_family_library
from photoapp.library.models import Photo
from photoapp.library.paging import NEWEST_FIRST, Order
from photoapp.people.models import Person
from photoapp.search.models import Label
from photoapp.search.terms import among
from photoapp.sharing.models import ShareLink


def shared_photos(link: ShareLink) -> QuerySet[Photo]:
    photos, subject = Photo.objects.filter(in_family_library()), link.subject
    if isinstance(subject, Album):
        return album_photos(subject, photos)
    # A guess could be a stranger's child.
    return photos.filter(among(subject.faces.filter(confirmed=True).values("photo")))


def shared_originals(link: ShareLink) -> QuerySet[Photo]:
    if not link.gives_originals:
        raise Photo.DoesNotExist("This link gives no originals.")
    return shared_photos(link)


def shared_order(link: ShareLink) -> Order:
    return album_order(link.album) if link.album else NEWEST_FIRST


def names_in(photo: Photo) -> list[str]:
    people = Person.objects.named().filter(faces__photo=photo, faces__confirmed=True, hidden=False)
    return sorted(set(people.values_list("name", flat=True)))


def place_of(photo: Photo) -> str:
    labels = dict(photo.labels.values_list("kind", "text"))
    return ", ".join(filter(None, map(labels.get, (Label.Kind.TOWN, Label.Kind.COUNTRY))))
