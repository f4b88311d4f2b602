"""Conditions on photos that stay quick however many photos meet them."""

from collections.abc import Iterable
from typing import Any

from django.db.models import F, Q, QuerySet
from django.db.models.lookups import In

from photoapp.people.models import Face

TOO_MANY_TO_SORT = 2000


def among(photo_ids: QuerySet[Any, Any]) -> Q:
    """Photos whose id the subquery gives.

    A few are best fetched by id and sorted. Of many, a page's worth is found sooner by walking
    the library in date order, and adding zero makes the database do so.
    """
    if photo_ids[TOO_MANY_TO_SORT:].exists():
        return Q(In(F("pk") + 0, photo_ids))
    return Q(pk__in=photo_ids)


def showing(person_ids: Iterable[int]) -> Q:
    return among(Face.objects.filter(person__in=person_ids).values("photo"))
