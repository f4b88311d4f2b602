"""The truth about a library that was imported from one folder for each person."""

from dataclasses import dataclass
from pathlib import Path

from clustering import NOBODY
from clustering.faces.found import off_centre
from clustering.metrics import score
from photoapp.library.models import File
from photoapp.people.models import Face


@dataclass(frozen=True)
class Labels:
    people: list[str]
    """Whom each picture shows."""
    faces: list[int | None]
    """Each picture's labelled face, which is its most central. None if no face was found."""

    @classmethod
    def read(cls, root: Path) -> "Labels":
        offsets = Face.objects.values_list("photo", "pk", "x", "y", "w", "h")
        outermost_first = sorted(offsets, key=lambda row: -off_centre(row[2:]))
        central = {photo: face for photo, face, *_ in outermost_first}
        files = [file for file in File.objects.order_by("pk") if file.path.parent != root]
        return cls(
            people=[str(file.path.relative_to(root).parts[0]) for file in files],
            faces=[central.get(file.photo_id or 0) for file in files],
        )

    def score(self) -> dict[str, float]:
        """How well the library's present groups agree with the labels."""
        person_of = dict(Face.objects.values_list("pk", "person"))
        number = {person: index for index, person in enumerate(dict.fromkeys(self.people))}
        return score(
            [number[person] for person in self.people],
            [person_of.get(face or 0) or NOBODY for face in self.faces],
        )
