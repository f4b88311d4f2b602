"""Faces and answers as the arrays that `clustering` takes, and its labels as moves."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.db.models import Case, FloatField, Q, QuerySet, When

from clustering import Constraints, Faces
from clustering.types import Floats, Ints, Mask
from photoapp.base.batches import batched
from photoapp.library.dated import dated, month_taken, year_of, year_taken
from photoapp.people.exclusions import births, predating, secrets, seen_together
from photoapp.people.models import Chip, Face
from photoapp.people.moves import UNGROUPED, Move


@dataclass(frozen=True)
class Snapshot:
    """Row `i` of every array is the face with id `ids[i]`, in rising order."""

    ids: Ints
    people: Ints
    confirmed: Mask
    grouping: Ints
    faces: Faces
    constraints: Constraints

    def moves(self, after: Ints, moved: Mask) -> list[Move]:
        rows = np.column_stack([self.ids, self.people, after])[moved]
        return list(map(Move._make, rows.tolist()))


def take_snapshot(faces: QuerySet[Face]) -> Snapshot | None:
    """None if there are no faces. They are read by one query, so they agree with each other."""
    columns = ("pk", "photo", "person", "confirmed", "grouping", "quality", "rejected", "model")
    year = Case(
        When(dated("photo__"), then=year_taken("photo__") + (month_taken("photo__") - 0.5) / 12),
        output_field=FloatField(),
    )
    in_order = faces.order_by("pk").values_list(*columns, "start", "end", year, "vector")
    rows, years, vectors = [], [], bytearray()
    for *row, taken, vector in in_order.iterator(5000):
        rows.append(row)
        years.append(taken)
        vectors += vector
    if not rows:
        return None
    pks, photos, persons, confirmations, grouping, quality, rejected, model, starts, ends = zip(
        *rows, strict=True
    )
    ids, confirmed = np.array(pks), np.array(confirmations)
    people = np.array([person or UNGROUPED for person in persons])

    def chips(indices: Sequence[int]) -> list[bytes]:
        wanted = ids[np.asarray(indices, dtype=int)].tolist()
        found: dict[int, bytes | memoryview] = {}
        for batch in batched(wanted):
            found.update(Chip.objects.filter(pk__in=batch).values_list("pk", "jpeg"))
        return [bytes(found.get(pk, b"")) for pk in wanted]

    same = defaultdict(list)
    for index in np.flatnonzero(confirmed).tolist():
        same[persons[index]].append(index)
    excluded = _exclusions(ids, confirmed, rejected)
    return Snapshot(
        ids=ids,
        people=people,
        confirmed=confirmed,
        grouping=np.array(grouping),
        faces=Faces(
            vectors=np.frombuffer(vectors, dtype=np.float32).reshape(len(ids), -1),
            model=model[0],
            quality=np.array(quality, dtype=np.float32),
            chips=chips,
            years=np.array(years, np.float32),
            born=_birth_years(np.where(confirmed, people, UNGROUPED)),
        ),
        constraints=Constraints(
            same=list(same.values()),
            # Only a person joins two people that someone has vouched for.
            different=[[rows[0] for rows in same.values()]],
            excluded=[
                (same[person][0], rows) for person, rows in excluded.items() if person in same
            ],
            presumed_different=list(seen_together(zip(photos, starts, ends, strict=True))),
        ),
    )


def _birth_years(people: Ints) -> Floats:
    years = np.full(len(people), np.nan, np.float32)
    for person, born in births().items():
        years[people == person] = year_of(born) if born else np.nan
    return years


def _exclusions(
    ids: Ints, confirmed: Mask, rejected: Sequence[list[int] | None]
) -> dict[int, list[int]]:
    """For each person, the open faces that cannot be theirs."""
    excluded = defaultdict(list)
    for row, people in enumerate(rejected):
        if people and not confirmed[row]:
            for person in people:
                excluded[person].append(row)
    for person, born in births().items():
        earlier = predating(born, Face.objects.all())
        excluded[person] += np.flatnonzero(np.isin(ids, earlier) & ~confirmed).tolist()
    for person, audiences in secrets().items():
        theirs = Face.objects.filter(Q(*(one.q("photo__") for one in audiences), _connector=Q.OR))
        allowed = np.isin(ids, list(theirs.values_list("pk", flat=True)))
        excluded[person] += np.flatnonzero(~allowed & ~confirmed).tolist()
    return excluded


def propose_moves(snapshot: Snapshot, labels: Ints) -> list[Move]:
    """A group is the person whose confirmed faces it holds, or else the one it overlaps most."""
    confirmed, people = snapshot.confirmed, snapshot.people
    person_of = dict(zip(labels[confirmed].tolist(), people[confirmed].tolist(), strict=True))
    taken = {UNGROUPED, *person_of.values()}
    sizes = Counter(labels.tolist())
    groups = {label for label, size in sizes.items() if label >= 0 and size > 1}
    overlaps = Counter(zip(labels.tolist(), people.tolist(), strict=True))
    for (label, person), _ in overlaps.most_common():
        if label in groups and label not in person_of and person not in taken:
            person_of[label] = person
            taken.add(person)
    for label in groups - person_of.keys():
        person_of[label] = -1 - label

    after = np.array([person_of.get(label, UNGROUPED) for label in labels.tolist()])
    return snapshot.moves(after, (after != people) & ~confirmed)
