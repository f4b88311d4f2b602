"""Which photos someone may see. Every page and image asks here."""

from django.db.models import Q, QuerySet

from photoapp.accounts.models import Member
from photoapp.library.models import Photo


def in_family_library(path: str = "") -> Q:
    """Photos that the whole family sees. `path` leads from another model, as in `photo__`."""
    return Q(**{f"{path}missing": False, f"{path}private": False, f"{path}trashed": None})


def visible_to(member: Member, path: str = "") -> Q:
    return in_family_library(path)


def visible_photos(member: Member) -> QuerySet[Photo]:
    return Photo.objects.filter(visible_to(member))
