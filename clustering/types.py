"""What goes into a clustering run, and the errors that can come out of one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
Picture = NDArray[np.uint8]

Progress = Callable[[str, int, int], None]
"""Told the stage, the work done and the work in all. It may raise, to cancel the run."""

NOBODY = -1
POOR_QUALITY = 0.3
"""Faces below this may join a group, but neither found nor bridge one. At 0 they join none."""


def quiet(stage: str, done: int, total: int) -> None:
    """A Progress that tells nobody."""


@dataclass(frozen=True)
class Faces:
    """The faces to group, one a row.

    `vectors` is (n, d) and `quality` is (n,), both as `clustering.faces` made them with the
    models named by `model`. `chips` fetches the JPEG crops of some rows when they are needed.

    Time is optional evidence. `years` is (n,): when each photo was taken, such as 1987.5, and NaN
    where no date deserves trust. `born` is (n,): the birth of a face's person, where it is known.
    """

    vectors: Floats
    model: str
    quality: Floats
    chips: Callable[[Sequence[int]], list[bytes]]
    years: Floats | None = None
    born: Floats | None = None

    def __len__(self) -> int:
        return len(self.vectors)


@dataclass(frozen=True)
class Constraints:
    """What is known about the faces, by row.

    Each set in `same` is one person, and the faces of each set in `different` all differ. In
    `excluded`, none of the others is the first face's person. These three are absolute. The
    presumed sets (video tracks and stereo pairs; the faces of one photo) hold wherever the
    absolute ones allow.
    """

    same: Sequence[Sequence[int]] = ()
    different: Sequence[Sequence[int]] = ()
    excluded: Sequence[tuple[int, Sequence[int]]] = ()
    presumed_same: Sequence[Sequence[int]] = ()
    presumed_different: Sequence[Sequence[int]] = ()


UNCONSTRAINED = Constraints()


class EvidenceStore(Protocol):
    """Keeps what was measured on pairs of faces. Pairs are (m, 2) rows, the lower row first."""

    def load(self, pairs: Ints) -> list[bytes | None]: ...

    def save(self, pairs: Ints, records: list[bytes]) -> None: ...


class ContradictoryConstraints(ValueError):
    """Some faces are said both to be one person and to differ."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.faces = tuple(sorted(int(face) for face in faces))
        super().__init__(self.faces)

    def __str__(self) -> str:
        listed = " and ".join(map(str, self.faces))
        return f"Faces {listed} are said both to be the same person and to be different people."
