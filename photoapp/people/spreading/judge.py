"""Weighs faces against the library's people, within what the answers allow."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet

from clustering import NOBODY, questions
from clustering.space import embed
from clustering.types import Floats, Ints, Mask
from photoapp.base.batches import batched
from photoapp.library.models import Audience
from photoapp.people.exclusions import births, excluded_people, kept_from, people_beside, secrets
from photoapp.people.models import Face, Person, Recognition, comparable_faces
from photoapp.people.spreading.exemplars import MOST

CORE_EXEMPLARS = 2500
"""Faces are weighed against their own group and against the main people, up to this many faces."""


class Row(NamedTuple):
    pk: int
    person: int | None
    confirmed: bool
    rejected: list[int] | None
    guess: int | None
    doubt: float
    photo: int
    start: float | None
    quality: float
    photo__taken: datetime
    photo__private: bool
    photo__owner: int | None
    vector: bytes


def read(faces: QuerySet[Face]) -> list[Row]:
    return list(map(Row._make, faces.values_list(*Row._fields)))


def points_of(vectors: Sequence[bytes | memoryview], model: str) -> Floats:
    return embed(np.frombuffer(b"".join(vectors), np.float32).reshape(len(vectors), -1), model)


@dataclass(frozen=True)
class Verdict:
    """Arrays with a row for each face and a column for each of `people`."""

    people: Ints
    sizes: Ints
    odds: Floats
    ruled_out: Mask
    own: Ints
    """The column of each face's present group, or NOBODY."""


class Judge:
    def __init__(self, room: int = CORE_EXEMPLARS) -> None:
        self.model = Recognition.get().active
        self.strangers = Face.objects.filter(person=None, confirmed=False).count()
        self.born, self.secret = births(), secrets()
        self.core_sizes: dict[int, int] = {}
        for person, size in Person.objects.ranked().values_list("pk", "size")[:room]:
            if room > 0:
                self.core_sizes[person] = size
                room -= min(size, sum(MOST.values()))
        self.core = self._exemplars(self.core_sizes)

    def weigh(self, rows: Sequence[Row], also: Collection[int] = ()) -> Verdict | None:
        """None if there is nobody to compare with. `also` adds people to the main ones."""
        extra = {*also, *(row.person for row in rows if row.person)} - self.core_sizes.keys()
        exemplars = sorted(self.core + self._exemplars(extra))
        if not rows or not exemplars:
            return None
        owners, faces, confirmed, vectors = zip(*exemplars, strict=True)
        known = points_of(vectors, self.model)
        gallery = questions.Gallery(
            self.model, known, np.array(faces), np.array(owners), np.array(confirmed)
        )
        column = {person: index for index, person in enumerate(gallery.people.tolist())}
        sizes = dict(Person.objects.filter(pk__in=extra).values_list("pk", "size"))
        sizes |= self.core_sizes
        points = points_of([row.vector for row in rows], self.model)
        return Verdict(
            people=gallery.people,
            sizes=np.array([sizes[person] for person in column]),
            odds=questions.face_odds(points, np.array([row.pk for row in rows]), gallery),
            ruled_out=self._ruled_out(rows, column),
            own=np.array([column.get(row.person or 0, NOBODY) for row in rows]),
        )

    @staticmethod
    def _exemplars(people: Collection[int]) -> list[tuple[int, int, bool, bytes | memoryview]]:
        if not people:
            return []
        exemplars = comparable_faces().filter(exemplar=True)
        columns = "person", "pk", "confirmed", "vector"
        return [
            row
            for ids in batched(people)
            for row in exemplars.filter(person__in=ids).values_list(*columns)
        ]

    def _ruled_out(self, rows: Sequence[Row], column: dict[int, int]) -> Mask:
        beside = people_beside([row.pk for row in rows], {row.photo for row in rows})
        ruled_out = np.zeros((len(rows), len(column)), bool)
        for index, row in enumerate(rows):
            people = excluded_people(row.rejected, row.photo__taken, self.born) | beside[row.pk]
            people |= kept_from(Audience(row.photo__private, row.photo__owner), self.secret)
            if not row.quality:  # Its vector says nothing of who it is.
                people |= column.keys() - {row.person}
            ruled_out[index, [column[person] for person in people if person in column]] = True
        return ruled_out
