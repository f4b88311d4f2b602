"""What a link shows: never more than the whole family sees, whoever made it."""

from django.db.models import QuerySet

from photoapp.albums import searching
from photoapp.albums.contents import album_order, album_photos
from photoapp.library.access import in_family_library
from photoapp.library.models import Photo
from photoapp.library.paging import NEWEST_FIRST, Order
from photoapp.people.models import Person
from photoapp.search.certainty import beyond_doubt
from photoapp.search.models import Label
from photoapp.search.parsing import Search
from photoapp.sharing.models import ShareLink


def shared_photos(link: ShareLink) -> QuerySet[Photo]:
    """No guess publishes a photo: it could be of a stranger's child."""
    return found_photos(link).filter(beyond_doubt(search_of(link)))


def found_photos(link: ShareLink) -> QuerySet[Photo]:
    """What the family sees in the link's album or on its person's page, guesses included."""
    photos = Photo.objects.filter(in_family_library())
    if link.album:
        return album_photos(link.album, photos)
    return photos.filter(search_of(link).condition())


def search_of(link: ShareLink) -> Search:
    """It has no clauses if the photos were gathered by hand."""
    if link.album:
        return searching.search_of(link.album)
    return searching.understand(f"person:{link.person_id}", None, stored=True)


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
