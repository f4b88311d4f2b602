"""What the stages of one clustering run share."""

from dataclasses import dataclass

from clustering.calibration import Calibration
from clustering.partition import Partition
from clustering.types import UNCONSTRAINED, Constraints, EvidenceStore, Faces, Progress, quiet


@dataclass(frozen=True)
class Run:
    faces: Faces
    calibration: Calibration
    constraints: Constraints = UNCONSTRAINED
    people: int | None = None
    store: EvidenceStore | None = None
    progress: Progress = quiet

    def partition(self) -> Partition:
        """The groups that the constraints alone make."""
        return Partition(len(self.faces), self.constraints)
