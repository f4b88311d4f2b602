"""The few faces that stand for each person, so that no judgement costs more for a large one."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import Q

from photoapp.batches import batched, update_rows
from photoapp.people.grouping.snapshot import comparable_faces
from photoapp.people.models import Face

REPEATED_TRACK = Q(start__isnull=False, quality__lt=0.3, confirmed=False)
"""Tracks that only repeat better ones. Leaving them out keeps a long video from dominating."""
MOST = {True: 40, False: 24}
"""Exemplars of one person: confirmed ones, and suggested ones."""


def choose_exemplars(people: Iterable[int], just_answered: Collection[int] = ()) -> None:
    """An even sample of each person, which changes little and includes the latest answers."""
    for ids in batched(people):
        candidates = defaultdict(list)
        rows = comparable_faces().filter(person__in=ids).exclude(REPEATED_TRACK)
        for pk, person, confirmed, was in rows.values_list("pk", "person", "confirmed", "exemplar"):
            rank = pk not in just_answered, not (was and confirmed), _shuffled(pk)
            candidates[person, confirmed].append((rank, pk, was))
        changes = [
            (place < MOST[confirmed], pk)
            for (_, confirmed), faces in candidates.items()
            for place, (_, pk, was) in enumerate(sorted(faces))
            if was != (place < MOST[confirmed])
        ]
        update_rows(Face, ["exemplar"], changes)


def _shuffled(pk: int) -> int:
    """Ids follow the folders, and so the years. Knuth's multiplicative hash spreads them."""
    return pk * 2654435761 % 2**32
