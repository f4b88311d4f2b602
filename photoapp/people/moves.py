"""Moving faces between people without overriding anything that someone said.

Reclustering, its roll-back, the spread of an answer and undo all come down to a list of moves.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from django.db import transaction

from photoapp.base.batches import batched, update_rows
from photoapp.library.models import Audience
from photoapp.people.exclusions import births, excluded_people, kept_from, secrets
from photoapp.people.models import Face, Person, Recognition

UNGROUPED = 0
"""Stands for no person. Stored moves hold this value."""


class Move(NamedTuple):
    """A face's person before and after, by id. Below zero is a group that has no row yet."""

    face: int
    before: int
    after: int


def pack(moves: Iterable[Move]) -> bytes:
    return np.array(list(moves), dtype="<i8").tobytes()


def unpack(packed: bytes | memoryview) -> list[Move]:
    return list(map(Move._make, np.frombuffer(packed, dtype="<i8").reshape(-1, 3).tolist()))


def reverse(moves: list[Move]) -> list[Move]:
    return [Move(face, after, before) for face, before, after in reversed(moves)]


def people_in(moves: Iterable[Move]) -> set[int]:
    return {person for move in moves for person in (move.before, move.after)} - {UNGROUPED}


def merges() -> dict[int, int]:
    """For each person who was merged into another, that other."""
    return dict(Person.objects.filter(merged_into__isnull=False).values_list("pk", "merged_into"))


@contextmanager
def turn() -> Iterator[None]:
    """A transaction during which nothing else changes who is who."""
    with transaction.atomic():
        Recognition.take_turn()
        yield


def move_suggestions(moves: Iterable[Move]) -> list[Move]:
    """Make the moves that still apply, and return those. Call this inside a turn.

    A face stays if it is confirmed, is no longer where the move found it, or is known not to be
    the other person. A group that has no row yet is given one.
    """
    if not (moves := _found_groups(list(moves))):
        return []
    merged, born, secret = merges(), births(), secrets()
    made: list[Move] = []
    for batch in batched(moves):
        movable = Face.objects.filter(
            pk__in=[move.face for move in batch], confirmed=False, dismissed=False
        )
        rows = movable.values_list(
            "pk", "person", "rejected", "photo__taken", "photo__private", "photo__owner"
        )
        person_of = {pk: person or UNGROUPED for pk, person, *_ in rows}
        excluded = {
            pk: excluded_people(rejected, taken, born) | kept_from(Audience(private, owner), secret)
            for pk, _, rejected, taken, private, owner in rows
        }
        start = len(made)
        for face, *ends in batch:
            before, after = (merged.get(person, person) for person in ends)
            if before != after and person_of.get(face) == before and after not in excluded[face]:
                person_of[face] = after
                made.append(Move(face, before, after))
        update_rows(Face, ["person_id"], ((move.after or None, move.face) for move in made[start:]))
    return made


def _found_groups(moves: list[Move]) -> list[Move]:
    """The same moves, with a new row for each group that had none."""
    new = list(dict.fromkeys(move.after for move in moves if move.after < 0))
    people = Person.objects.bulk_create(Person() for _ in new)
    ids = {group: person.pk for group, person in zip(new, people, strict=True)}
    return [move._replace(after=ids.get(move.after, move.after)) for move in moves]
