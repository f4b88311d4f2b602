"""The few faces that stand for each person, so that no judgement costs more for a large one."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q, QuerySet

from clustering.types import POOR_QUALITY
from photoapp.base.batches import update_rows
from photoapp.people.models import Face, Person, comparable_faces

REPEATED_TRACK = Q(start__isnull=False, quality__lt=POOR_QUALITY, confirmed=False)
"""Tracks that only repeat better ones. Leaving them out keeps a long video from dominating."""
MOST = {True: 40, False: 24}
"""Exemplars of one person: confirmed ones, and suggested ones."""
LARGE = 500


def choose_exemplars(people: Collection[int]) -> None:
    """An even sample of each person, in which confirmed faces keep their places."""
    _choose(comparable_faces().filter(person__in=people), just_answered=())


def adjust_exemplars(people: Collection[int], just_answered: Collection[int]) -> None:
    """Bring in the latest answers, without reading all the faces of a large person."""
    large = set(Person.objects.filter(pk__in=people, size__gt=LARGE).values_list("pk", flat=True))
    faces = comparable_faces()
    at_hand = faces.filter(person__in=large, exemplar=True).values_list("pk", flat=True)
    candidates = Q(person__in=set(people) - large) | Q(pk__in=[*at_hand, *just_answered])
    _choose(faces.filter(candidates), just_answered)


def _choose(faces: QuerySet[Face], just_answered: Collection[int]) -> None:
    candidates = defaultdict(list)
    # A tag on the back of a head has a vector, which resembles every other non-face.
    usable = faces.exclude(REPEATED_TRACK).filter(quality__gt=0)
    for pk, person, confirmed, was in usable.values_list("pk", "person", "confirmed", "exemplar"):
        rank = pk not in just_answered, not (was and confirmed), _shuffled(pk)
        candidates[person, confirmed].append((rank, pk, was))
    changes = [
        (place < MOST[confirmed], pk)
        for (_, confirmed), ranked in candidates.items()
        for place, (_, pk, was) in enumerate(sorted(ranked))
        if was != (place < MOST[confirmed])
    ]
    update_rows(Face, ["exemplar"], changes)


def _shuffled(pk: int) -> int:
    """Ids follow the folders, and so the years. Knuth's multiplicative hash spreads them."""
    return pk * 2654435761 % 2**32
