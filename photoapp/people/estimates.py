"""When a photo was taken, judged by the faces in it. It is worked out whenever it is asked for."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

import numpy as np
from django.db.models import Q

from clustering.calibration import shipped
from clustering.dating import Estimate, Life, estimate
from clustering.types import POOR_QUALITY, Floats
from photoapp.base.batches import batched
from photoapp.library.access import in_family_library
from photoapp.library.dated import dated, is_dated, year_of
from photoapp.library.facts import CORRECTED
from photoapp.library.models import Photo
from photoapp.people.models import Face, Person, Recognition

FACES_READ, FEWEST_EXEMPLARS = 48, 12


@dataclass(frozen=True)
class Guess:
    years: Estimate
    person: Person
    """The youngest in the photo, whose face tells the most."""
    age: int
    day: date
    """The middle of the likeliest year, unless that is before a birth or still to come."""


class Dater:
    """Reads each person's other photos once. Only the family's count, whoever asks."""

    def __init__(self) -> None:
        model = Recognition.get().active
        self._calibration, self._lives = shipped(model), dict[int, Life]()
        self._faces = Face.objects.filter(model=model, quality__gte=POOR_QUALITY)

    def guesses(self, photos: Iterable[Photo]) -> dict[int, Guess]:
        """For the photos that have no date, or one that all their faces contradict."""
        if not len(self._calibration.age_weights):
            return {}
        found = {}
        for batch in batched(photo for photo in photos if photo.taken_source != CORRECTED):
            faces = defaultdict(list)
            # It takes someone with a name to question a date.
            grouped = self._faces.filter(
                ~dated("photo__") | Q(person__name_key__gt=""),
                photo__in=batch,
                person__isnull=False,
            )
            for face in grouped.select_related("person").only("photo", "vector", "person"):
                if face.person and (life := self._life_of(face.person)).is_known:
                    faces[face.photo_id].append((face.person, life, _unpacked(face.vector)))
            for photo in batch:
                if faces[photo.pk] and _is_open(photo, faces[photo.pk]):
                    found[photo.pk] = _guess(faces[photo.pk])
        return found

    def _life_of(self, person: Person) -> Life:
        if person.pk not in self._lives:
            theirs = self._faces.filter(
                in_family_library("photo__"), dated("photo__"), person=person
            )
            rows = theirs.values_list("vector", "photo__taken")
            # Exemplars are spread over the years, but few may be dated, and a new group has none.
            if len(read := [*rows.filter(exemplar=True)[:FACES_READ]]) < FEWEST_EXEMPLARS:
                read = [*rows[:FACES_READ]]
            self._lives[person.pk] = Life(
                np.array([_unpacked(vector) for vector, _ in read], np.float32).reshape(
                    len(read), len(self._calibration.mean)
                ),
                np.array([year_of(taken) for _, taken in read], np.float32),
                year_of(person.born) if person.born else None,
                self._calibration,
            )
        return self._lives[person.pk]


def _is_open(photo: Photo, faces: list[tuple[Person, Life, Floats]]) -> bool:
    year = year_of(photo.taken)
    return not is_dated(photo) or all(life.contradicts(vector, year) for _, life, vector in faces)


def _guess(faces: list[tuple[Person, Life, Floats]]) -> Guess:
    years = estimate([life.chances(vector) for _, life, vector in faces], date.today().year)
    person, life, _ = max(faces, key=lambda face: face[1].born)
    births = [person.born for person, _, _ in faces if person.born]
    day = min(max([date(years.likeliest, 7, 1), *births]), date.today())
    return Guess(years, person, max(int(year_of(day) - life.born), 0), day)


def _unpacked(vector: bytes | memoryview) -> Floats:
    return np.frombuffer(vector, np.float32)
