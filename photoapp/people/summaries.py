"""Each person's counts and portrait, kept on the row so that pages need not add them up."""

from collections.abc import Iterable

from django.db.models import Count, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

from clustering.types import Progress
from photoapp.base.batches import batched
from photoapp.library.access import in_family_library
from photoapp.people.covers import MANY_PHOTOS, portrait_among, shortlist
from photoapp.people.models import Face, Person
from photoapp.people.moves import turn

SUMMARIES_JOB = "summaries"
PEOPLE_A_TURN = 20


def refresh_people(person_ids: Iterable[int | None]) -> None:
    faces = in_family_library("photo__")
    for ids in batched(set(filter(None, person_ids))):
        often_seen = Person.objects.filter(pk__in=ids, size__gt=MANY_PHOTOS)
        often_seen_ids = set(often_seen.values_list("pk", flat=True))
        for pk in often_seen_ids:
            Person.objects.filter(pk=pk).update(**summary_of(faces, shortlist(pk)))
        if others := set(ids) - often_seen_ids:
            Person.objects.filter(pk__in=others).update(**summary_of(faces))


def refresh_everyone(progress: Progress) -> None:
    """The job that follows an upgrade, which may choose portraits in a better way."""
    for ids in batched(list(Person.objects.ranked().values_list("pk", flat=True)), PEOPLE_A_TURN):
        with turn():
            refresh_people(ids)


def summary_of(faces: Q, *for_portrait: Q) -> dict[str, Coalesce]:
    """How to work out a person's counts and portrait from these faces alone."""
    theirs = Face.objects.filter(faces, person=OuterRef("pk"))

    def count(which: Q) -> Coalesce:
        rows = theirs.filter(which).values("person").annotate(count=Count("photo", distinct=True))
        return Coalesce(Subquery(rows.values("count")), 0)

    counts = {"size": count(Q()), "confirmed_size": count(Q(confirmed=True))}
    return counts | {"portrait": portrait_among(Q(faces, *for_portrait))}
