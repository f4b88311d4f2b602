"""Comparing, pairing and pooling the faces of frames that are close in time or place."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from clustering import space
from clustering.faces.found import FoundFace
from clustering.types import Floats


def likeness(first: Sequence[Floats], second: Sequence[Floats], model: str) -> Floats:
    """The log-likelihood ratio of "same person" for each vector of `first` and of `second`."""
    cosines = space.embed(np.array(first), model) @ space.embed(np.array(second), model).T
    return space.pair_odds(cosines, model)


def assign(gains: Floats) -> list[tuple[int, int]]:
    """The one-to-one pairs of row and column that gain most in all. Each gains something."""
    rows, columns = linear_sum_assignment(gains.clip(0), maximize=True)
    return [(int(r), int(c)) for r, c in zip(rows, columns, strict=True) if gains[r, c] > 0]


def pooled_vector(faces: Sequence[FoundFace]) -> Floats:
    """One unit vector for several views of a face, in which the better ones count for more."""
    weights = [max(face.quality, 1e-3) for face in faces]
    mean = np.average([face.vector for face in faces], axis=0, weights=weights)
    return (mean / np.linalg.norm(mean)).astype(np.float32)
