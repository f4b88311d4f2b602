"""Copies what holds now onto the rows of people and faces, where pages and jobs read it."""

import json
from collections.abc import Iterable

from django.db.models import Q

from photoapp.base.batches import batched, update_rows
from photoapp.base.text import fold
from photoapp.people.exclusions import predating
from photoapp.people.ledger.replay import Standing, lineage, merge_links, standings
from photoapp.people.models import Constraint, Decision, Edit, Face, Person
from photoapp.people.moves import UNGROUPED, Move, merges, move_suggestions

UNEDITED = {"name": "", "born": None, "hidden": False, "ignored": False, "cover": None}


def restate(decision: Decision) -> tuple[list[Move], set[int]]:
    """Catch up with a decision just made or undone. Returns the moves, and the people touched."""
    edits = list(decision.edits.values_list("person", "field"))
    statements = list(decision.constraints.values_list("face", "person", "other"))
    faces = {face for face, _, _ in statements if face}
    people = {person for _, *pair in statements for person in pair if person}
    people |= {person for person, _ in edits}
    for person in {person for person, _ in edits}:
        _restate_person(person)

    moves = []
    if any(field == "merged_into" for _, field in edits):
        people |= (relinked := _restate_merges())
        moves += _follow_merges(relinked)
        about_them = Constraint.objects.filter(person__in=relinked, face__isnull=False)
        faces |= set(about_them.values_list("face", flat=True))
    moves += _restate_faces(faces)
    merged = merges()
    people |= {merged[person] for person in people if person in merged}
    return moves + _release_unborn(people), people


def restate_everything() -> None:
    """Rebuild all that the rows of people and faces say, from the decisions alone."""
    for person in Person.objects.filter(Q(edits__isnull=False) | ~Q(name="")).distinct():
        _restate_person(person.pk)
    _restate_merges()
    _follow_merges(set(merges()))
    spoken_of = Q(confirmed=True) | Q(dismissed=True) | Q(rejected__isnull=False)
    faces = Face.objects.filter(spoken_of | Q(pk__in=Constraint.objects.values("face")))
    _restate_faces(list(faces.values_list("pk", flat=True)))


def _restate_person(person: int) -> None:
    edits = Edit.objects.filter(person=person, field__in=UNEDITED, decision__undone=None)
    values = UNEDITED | dict(edits.order_by("pk").values_list("field", "value"))
    Person.objects.filter(pk=person).update(**values, name_key=fold(str(values["name"])))


def _restate_merges() -> set[int]:
    """Returns the people whose address now means someone else."""
    links, before = merge_links(), merges()
    after = {person: lineage(links, person)[-1] for person in links}
    changed = {person for person in before | after if before.get(person) != after.get(person)}
    update_rows(Person, ["merged_into_id"], ((after.get(person), person) for person in changed))
    return changed


def _follow_merges(people: set[int]) -> list[Move]:
    moves = []
    for person in Person.objects.filter(pk__in=people, merged_into__isnull=False):
        target = person.current.pk
        moves += [Move(pk, person.pk, target) for pk in person.faces.values_list("pk", flat=True)]
        person.faces.update(person=target)
    refused = Face.objects.filter(person__in={move.after for move in moves}, rejected__isnull=False)
    return moves + _restate_faces(refused.values_list("pk", flat=True))


def _restate_faces(face_ids: Iterable[int]) -> list[Move]:
    merged, moves = merges(), []
    for ids in batched(face_ids):
        said, rows = standings(ids), []
        faces = Face.objects.filter(pk__in=ids)
        for pk, before, origin in faces.values_list("pk", "person", "origin"):
            standing = said.get(pk, Standing())
            known = merged.get(standing.person or UNGROUPED, standing.person)
            rejected = {merged.get(person, person) for person in standing.rejected_by} - {known}
            # A face that somebody added exists only while something is said of it.
            withdrawn = origin != Face.Origin.DETECTED and pk not in said
            nameless_tag = origin == Face.Origin.UNSEEN and not known
            dismissed = bool(standing.dismissed_by) or withdrawn or nameless_tag
            after = known or (None if dismissed or before in rejected else before)
            rejections = json.dumps(sorted(rejected)) if rejected else None
            rows.append((after, bool(known), dismissed, rejections, pk))
            if after != before:
                moves.append(Move(pk, before or UNGROUPED, after or UNGROUPED))
        update_rows(Face, ["person_id", "confirmed", "dismissed", "rejected"], rows)
    return moves


def _release_unborn(people: set[int]) -> list[Move]:
    moves = []
    for person in Person.objects.filter(pk__in=people, born__isnull=False):
        too_early = predating(person.born, person.faces.filter(confirmed=False))
        moves += [Move(pk, person.pk, UNGROUPED) for pk in too_early]
    return move_suggestions(moves)
