"""Which photos someone may see. Every page and image asks here.

Each `path` leads from another model, as in `photo__`.
"""

from django.db.models import Exists, OuterRef, Q, QuerySet

from photoapp.accounts.models import Member
from photoapp.library.models import File, Folder, Photo


def in_family_library(path: str = "") -> Q:
    """Photos that the whole family sees."""
    return _having(path, missing=False, private=False, trashed=None, top=None)


def visible_to(member: Member, path: str = "") -> Q:
    """The family's photos, and the member's own private ones."""
    return _open_to(member, path) & _having(path, trashed=None, top=None)


def visible_photos(member: Member) -> QuerySet[Photo]:
    return Photo.objects.filter(visible_to(member))


def trashed_photos(member: Member) -> QuerySet[Photo]:
    """The photos that the member would see if they were restored. A viewer has no trash."""
    if not member.can_edit:
        return Photo.objects.none()
    return Photo.objects.filter(_open_to(member, ""), trashed__isnull=False)


def visible_folders(member: Member) -> QuerySet[Folder]:
    """The roots whose files the member may hear of: names, counts and faults."""
    return Folder.objects.filter(Q(owner=None) | Q(owner=member))


def visible_files(member: Member) -> QuerySet[File]:
    """A private photo's file stays private in whatever folder it lies."""
    in_open_folder = Q(folder__owner=None) | Q(folder__owner=member)
    return File.objects.filter(in_open_folder, Q(photo=None) | meant_for(member, "photo__"))


def meant_for(member: Member, path: str = "") -> Q:
    """The family's photos and the member's own, whether or not they are on show."""
    return _having(path, private=False) | _having(path, owner=member)


def without_twins(photos: QuerySet[Photo], member: Member) -> QuerySet[Photo]:
    """Where the member has their own copy of a family photo among them, only that one."""
    own = photos.filter(private=True, owner=member)
    if not own.exists():
        return photos
    return photos.exclude(Exists(own.filter(digest=OuterRef("digest"))), private=False)


def _open_to(member: Member, path: str) -> Q:
    return _having(path, missing=False) & meant_for(member, path)


def _having(path: str, **values: object) -> Q:
    return Q(**{path + field: value for field, value in values.items()})
