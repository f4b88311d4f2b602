"""Read a set of pictures that has one folder for each person."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from clustering.faces.found import FaceModels, FoundFace, off_centre
from clustering.types import NOBODY, Constraints, Faces, Floats, Ints, Mask, Picture

AGE_IN_NAME = re.compile(r"\d{3}A(\d\d)")
"""FG-NET's 001A02 is person 1 at the age of 2."""


@dataclass(frozen=True)
class LabelledFaces:
    """Every face found. A picture's label is its most central face's; the others have NOBODY."""

    found: Sequence[FoundFace]
    model: str
    people: Ints
    pictures: Ints
    """The picture of each face."""
    truth: Ints
    """The person of each picture, whether or not a face was found in it."""
    ages: Floats
    """Of each picture's person, or NaN."""
    years: Floats | None = None
    """When each picture is said to have been taken, or NaN."""

    @property
    def faces(self) -> Faces:
        return Faces(
            vectors=np.array([face.vector for face in self.found]),
            model=self.model,
            quality=np.array([face.quality for face in self.found], np.float32),
            chips=lambda rows: [self.found[row].chip for row in rows],
            years=None if self.years is None else self.years[self.pictures],
        )

    @property
    def constraints(self) -> Constraints:
        shared = np.flatnonzero(np.bincount(self.pictures) > 1)
        return Constraints(
            presumed_different=[np.flatnonzero(self.pictures == one).tolist() for one in shared]
        )

    def by_picture(self, groups: Ints) -> Ints:
        """The group of each picture's labelled face, to be scored against `truth`."""
        result = np.full(len(self.truth), NOBODY)
        result[self.pictures[self.people != NOBODY]] = groups[self.people != NOBODY]
        return result

    def of_people(self, people: Ints, *, bystanders: bool = True) -> "LabelledFaces":
        return self.of_pictures(np.isin(self.truth, people), bystanders=bystanders)

    def of_pictures(self, chosen: Mask, *, bystanders: bool = True) -> "LabelledFaces":
        rows = np.flatnonzero(chosen[self.pictures] & (bystanders | (self.people != NOBODY)))
        return LabelledFaces(
            found=[self.found[row] for row in rows.tolist()],
            model=self.model,
            people=self.people[rows],
            pictures=(np.cumsum(chosen) - 1)[self.pictures[rows]],
            truth=self.truth[chosen],
            ages=self.ages[chosen],
            years=None if self.years is None else self.years[chosen],
        )


def pictures_in(folder: Path) -> Iterator[Picture]:
    return map(_pixels, _files(folder))


def pictures_of(folder: Path) -> Iterator[tuple[int, Picture]]:
    return ((person, _pixels(path)) for person, path in _labelled_files(folder))


def read(folder: Path, models: FaceModels) -> LabelledFaces:
    """In a folder with no subfolders, each picture is taken to show someone else."""
    found, people, pictures, truth, ages = [], [], [], [], []
    for index, (person, path) in enumerate(_labelled_files(folder) or enumerate(_files(folder))):
        truth.append(person)
        ages.append(int(age[1]) + 0.5 if (age := AGE_IN_NAME.match(path.name)) else np.nan)
        faces = sorted(models.find(_pixels(path)), key=lambda face: off_centre(face.box))
        for rank, face in enumerate(faces):
            found.append(face)
            people.append(NOBODY if rank else person)
            pictures.append(index)
    return LabelledFaces(found, models.name, *map(np.array, (people, pictures, truth, ages)))


def _labelled_files(folder: Path) -> list[tuple[int, Path]]:
    homes = sorted(path for path in folder.iterdir() if path.is_dir())
    return [(person, path) for person, home in enumerate(homes) for path in _files(home)]


def _files(folder: Path) -> list[Path]:
    readable = Image.registered_extensions()
    return sorted(path for path in folder.iterdir() if path.suffix.lower() in readable)


def _pixels(path: Path) -> Picture:
    with Image.open(path) as image:
        return np.asarray(ImageOps.exif_transpose(image).convert("RGB"))


def combine(sets: Sequence[LabelledFaces]) -> LabelledFaces:
    """One set made of several that have no person in common."""
    people, pictures, truth = [], [], []
    first_person = first_picture = 0
    for one in sets:
        people.append(np.where(one.people == NOBODY, NOBODY, one.people + first_person))
        pictures.append(one.pictures + first_picture)
        truth.append(one.truth + first_person)
        first_person += one.truth.max() + 1
        first_picture += len(one.truth)
    found = [face for one in sets for face in one.found]
    columns = people, pictures, truth, [one.ages for one in sets]
    return LabelledFaces(found, sets[0].model, *map(np.concatenate, columns))
