"""The changes of who is who that a job proposes or has made, and the turn to make them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from django.db import transaction

from photoapp.people.models import Person, Recognition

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
