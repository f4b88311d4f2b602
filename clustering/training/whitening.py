"""Find the ways in which one person's vectors vary, age above all, and damp them."""

from collections.abc import Sequence

import numpy as np

from clustering.odds import pool
from clustering.training.labelled import LabelledFaces
from clustering.types import NOBODY, Floats, Ints


def within_person_scatter(vectors: Floats, people: Ints) -> Floats:
    names, means, _ = pool(vectors, people)
    residuals = vectors - means[np.searchsorted(names, people)]
    return (residuals.T @ residuals / (len(vectors) - len(names))).astype(np.float32)


def fit_whitening(sets: Sequence[LabelledFaces]) -> tuple[Floats, Floats]:
    """The mean, and the inverse of the within-person scatter shrunk towards a sphere.

    Each set counts the same, whatever its size, so a small set of children weighs as much as a
    large one of adults.
    """
    parts = [
        (one.faces.vectors[one.people != NOBODY], one.people[one.people != NOBODY]) for one in sets
    ]
    mean = np.mean([vectors.mean(axis=0) for vectors, _ in parts], axis=0)
    scatter = np.mean([within_person_scatter(*part) for part in parts], axis=0)
    whitening = np.linalg.inv(scatter * len(mean) + 0.6 * np.eye(len(mean)))
    return mean.astype(np.float32), whitening.astype(np.float32)
