"""Read a set of pictures that has one folder for each person."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from clustering.faces.found import FaceModels, FoundFace, off_centre
from clustering.types import NOBODY, Constraints, Faces, Ints, Mask, Picture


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

    @property
    def faces(self) -> Faces:
        return Faces(
            vectors=np.array([face.vector for face in self.found]),
            model=self.model,
            quality=np.array([face.quality for face in self.found], np.float32),
            chips=lambda rows: [self.found[row].chip for row in rows],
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
        chosen: Mask = np.isin(self.truth, people)
        rows = np.flatnonzero(chosen[self.pictures] & (bystanders | (self.people != NOBODY)))
        return LabelledFaces(
            found=[self.found[row] for row in rows.tolist()],
            model=self.model,
            people=self.people[rows],
            pictures=(np.cumsum(chosen) - 1)[self.pictures[rows]],
            truth=self.truth[chosen],
        )


def pictures_of(folder: Path) -> Iterator[tuple[int, Picture]]:
    for person, home in enumerate(sorted(path for path in folder.iterdir() if path.is_dir())):
        for path in sorted(home.iterdir()):
            if path.suffix.lower() in Image.registered_extensions():
                with Image.open(path) as image:
                    yield person, np.asarray(ImageOps.exif_transpose(image).convert("RGB"))


def read(folder: Path, models: FaceModels) -> LabelledFaces:
    found, people, pictures, truth = [], [], [], []
    for index, (person, picture) in enumerate(pictures_of(folder)):
        truth.append(person)
        faces = sorted(models.find(picture), key=lambda face: off_centre(face.box))
        for rank, face in enumerate(faces):
            found.append(face)
            people.append(NOBODY if rank else person)
            pictures.append(index)
    return LabelledFaces(found, models.name, np.array(people), np.array(pictures), np.array(truth))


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
    return LabelledFaces(found, sets[0].model, *map(np.concatenate, (people, pictures, truth)))
