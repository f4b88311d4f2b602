from photoapp.people.models.decisions import Constraint, Decision, Edit
from photoapp.people.models.faces import Chip, Face, PairEvidence, comparable_faces
from photoapp.people.models.person import Person
from photoapp.people.models.placements import Placement
from photoapp.people.models.recognition import Reclustering, Recognition

__all__ = [
    "Chip",
    "Constraint",
    "Decision",
    "Edit",
    "Face",
    "PairEvidence",
    "Person",
    "Placement",
    "Reclustering",
    "Recognition",
    "comparable_faces",
]
