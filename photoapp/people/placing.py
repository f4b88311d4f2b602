"""Where each unconfirmed face is suggested: what its placements in force add up to.

Nothing else changes a suggestion, and no move is ever reversed. Undo and roll-back withdraw
placements and read the rest again, so they are exact in any order. Call these inside a turn.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from photoapp.base.batches import batched, insert_rows, update_rows
from photoapp.library.models import Audience
from photoapp.people.exclusions import births, excluded_people, kept_from, secrets
from photoapp.people.models import Decision, Face, Person, Placement, Reclustering
from photoapp.people.moves import UNGROUPED, Move, merges


class _Standing(NamedTuple):
    person: int
    excluded: set[int]


class _Rules:
    """What the answers in force allow."""

    def __init__(self) -> None:
        self._merged, self._born, self._secret = merges(), births(), secrets()

    def current(self, person: int) -> int:
        return self._merged.get(person, person)

    def open_faces(self, ids: list[int]) -> dict[int, _Standing]:
        faces = Face.objects.filter(pk__in=ids, confirmed=False, dismissed=False)
        rows = faces.values_list(
            "pk", "person", "rejected", "photo__taken", "photo__private", "photo__owner"
        )
        return {
            pk: _Standing(
                person or UNGROUPED,
                excluded_people(rejected, taken, self._born)
                | kept_from(Audience(private, owner), self._secret),
            )
            for pk, person, rejected, taken, private, owner in rows
        }


def place(
    moves: Iterable[Move], decision: Decision | None = None, run: Reclustering | None = None
) -> list[Move]:
    """Make the moves that still apply, for as long as their cause stands, and return those.

    A face stays if it is confirmed, is no longer where the move found it, or is known not to be
    the other person. A group that has no row yet is given one.
    """
    if not (moves := _found_groups(list(moves))):
        return []
    rules, made = _Rules(), []
    for batch in batched(moves):
        faces = rules.open_faces([move.face for move in batch])
        for face, *ends in batch:
            before, after = map(rules.current, ends)
            now = faces.get(face)
            if now and now.person == before != after and after not in now.excluded:
                made.append(Move(face, before, after))
    cause = decision and decision.pk, run and run.pk
    insert_rows(
        Placement,
        ["face_id", "person_id", "was_loose", "decision_id", "run_id"],
        ((move.face, move.after or None, move.before == UNGROUPED, *cause) for move in made),
    )
    return _carry_out(made)


def place_again(face_ids: Iterable[int]) -> list[Move]:
    """Put these faces where their placements now lead. Returns the moves that this took."""
    rules, moves = _Rules(), []
    for ids in batched(face_ids):
        faces, found = rules.open_faces(ids), defaultdict[int, int](lambda: UNGROUPED)
        in_force = Placement.objects.filter(face__in=faces, decision__undone=None).order_by("pk")
        for face, person, was_loose in in_force.values_list("face", "person", "was_loose"):
            if found[face] == UNGROUPED or not was_loose:
                person = rules.current(person or UNGROUPED)
                found[face] = UNGROUPED if person in faces[face].excluded else person
        moves += [Move(face, now.person, found[face]) for face, now in faces.items()]
    return _carry_out([move for move in moves if move.before != move.after])


def _carry_out(moves: list[Move]) -> list[Move]:
    update_rows(Face, ["person_id"], ((move.after or None, move.face) for move in moves))
    return moves


def _found_groups(moves: list[Move]) -> list[Move]:
    """The same moves, with a new row for each group that had none."""
    new = list(dict.fromkeys(move.after for move in moves if move.after < 0))
    people = Person.objects.bulk_create(Person() for _ in new)
    ids = {group: person.pk for group, person in zip(new, people, strict=True)}
    return [move._replace(after=ids.get(move.after, move.after)) for move in moves]
