"""Copies what holds now onto the rows of people and faces, where pages and jobs read it."""

import json
from collections.abc import Iterable

from django.db.models import Q

from photoapp.base.batches import batched, update_rows
from photoapp.base.text import fold
from photoapp.people.exclusions import predating
from photoapp.people.ledger.replay import Standing, lineage, merge_links, standings
from photoapp.people.models import Constraint, Decision, Edit, Face, Person, Placement
from photoapp.people.moves import UNGROUPED, Move, merges, people_in
from photoapp.people.placing import place_again

UNEDITED = {"name": "", "born": None, "hidden": False, "ignored": False, "cover": None}


def restate(decision: Decision) -> tuple[list[Move], set[int]]:
    """Catch up with a decision just made or undone. Returns the moves, and the people touched."""
    edits = list(decision.edits.values_list("person", "field"))
    statements = list(decision.constraints.values_list("face", "person", "other"))
    faces = {face for face, _, _ in statements if face}
    people = {person for _, *pair in statements for person in pair if person}
    for person in (edited := {person for person, _ in edits}):
        _restate_person(person)
    if any(field == "merged_into" for _, field in edits):
        people |= (relinked := _restate_merges())
        for rows in (Constraint.objects.exclude(face=None), Placement.objects):
            faces.update(rows.filter(person__in=relinked).values_list("face", flat=True))

    moves = _restate_faces(faces)
    faces.update(decision.placements.values_list("face", flat=True))
    for person in {person for person, field in edits if field in ("name", "born")}:
        faces.update(_barred_or_barrable(Person.objects.get(pk=person)))
    moves += place_again(faces)
    merged, people = merges(), people | edited | people_in(moves)
    return moves, people | {merged[person] for person in people if person in merged}


def restate_everything() -> None:
    """Rebuild all that the rows of people and faces say, from the decisions and placements."""
    for person in Person.objects.filter(Q(edits__isnull=False) | ~Q(name="")).distinct():
        _restate_person(person.pk)
    _restate_merges()
    spoken_of = Q(confirmed=True) | Q(dismissed=True) | Q(rejected__isnull=False)
    faces = Face.objects.filter(spoken_of | Q(pk__in=Constraint.objects.values("face")))
    _restate_faces(list(faces.values_list("pk", flat=True)))
    place_again(list(Face.objects.values_list("pk", flat=True)))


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


def _barred_or_barrable(person: Person) -> list[int]:
    """The faces that a birth date or a secret name may keep from them, or may have kept."""
    once_theirs = Placement.objects.filter(person__in=person.with_aliases())
    elsewhere = once_theirs.exclude(face__person=person).values_list("face", flat=True)
    return [*elsewhere, *predating(person.born, person.faces.all())]


def _restate_faces(face_ids: Iterable[int]) -> list[Move]:
    """What was said of each. A face that this leaves open has yet to be placed again."""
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
            after = known or (None if dismissed else before)
            rejections = json.dumps(sorted(rejected)) if rejected else None
            rows.append((after, bool(known), dismissed, rejections, pk))
            if after != before:
                moves.append(Move(pk, before or UNGROUPED, after or UNGROUPED))
        update_rows(Face, ["person_id", "confirmed", "dismissed", "rejected"], rows)
    return moves
