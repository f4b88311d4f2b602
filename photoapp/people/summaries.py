"""Each person's counts and portrait, kept on the row so that pages need not add them up."""

from collections.abc import Iterable

from django.db.models import Count, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

from photoapp.base.batches import batched
from photoapp.library.access import in_family_library
from photoapp.people.models import Face, Person


def refresh_people(person_ids: Iterable[int | None]) -> None:
    for ids in batched(set(filter(None, person_ids))):
        Person.objects.filter(pk__in=ids).update(**summary_of(in_family_library("photo__")))


def summary_of(faces: Q) -> dict[str, Coalesce]:
    """How to work out a person's counts and portrait from these faces alone."""
    theirs = Face.objects.filter(faces, person=OuterRef("pk"))
    seen = theirs.exclude(origin=Face.Origin.UNSEEN)

    def count(which: Q) -> Coalesce:
        rows = theirs.filter(which).values("person").annotate(count=Count("photo", distinct=True))
        return Coalesce(Subquery(rows.values("count")), 0)

    def best(which: Q) -> Subquery:
        return Subquery(seen.filter(which).order_by("-quality", "pk").values("pk")[:1])

    cover = Subquery(seen.filter(pk=OuterRef("cover")).values("pk"))
    portrait = Coalesce(cover, best(Q(confirmed=True)), best(Q(confirmed=False)))
    return {"size": count(Q()), "confirmed_size": count(Q(confirmed=True)), "portrait": portrait}
