"""The log odds that two groups of faces are one person, from their mean vectors and sizes."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from clustering.calibration import dots
from clustering.types import NOBODY, Floats, Ints

CLEAR = 2.5
"""Log odds beyond which, either way, the vectors have settled a pair."""
MOST_CAUTION = 4.0
CROWDING = 3.0
FULL_VARIETY = 0.3
USUAL_COHESION = 0.65


@dataclass(frozen=True)
class Odds:
    """A logistic model: a weight for each of `likeness_features`, then one for `cohesion`."""

    weights: Floats
    cohesion: float = USUAL_COHESION
    """How alike one person's faces are in this library. The more alike, the more a merge needs."""

    def likeness(self, first: Floats, second: Floats) -> Floats:
        return likeness_features(first, second) @ self.weights[:-1]

    def prior(self, sizes: Floats, groups: int) -> Floats:
        """For (m, 2) `shots` in a library of so many groups, less the caution due to their size."""
        library = float(self.weights[-1]) * (self.cohesion - USUAL_COHESION)
        return library - crowding(sizes, groups) - caution(sizes)

    def between(self, first: Floats, second: Floats, sizes: Ints, groups: int) -> Floats:
        """For pairs of groups with these means and (m, 2) numbers of faces."""
        distinct = np.column_stack([shots(first, sizes[:, 0]), shots(second, sizes[:, 1])])
        return self.likeness(first, second) + self.prior(distinct, groups)


def shots(means: Floats, sizes: Ints) -> Floats:
    """The sizes of groups, discounted where their faces are near copies: a burst counts as one."""
    variety = ((1 - dots(means, means)) / FULL_VARIETY).clip(0, 1)
    return (1 + (sizes - 1) * variety**3).astype(np.float32)


def cohesion(means: Floats, sizes: Ints) -> float:
    """The average cosine between two faces of one group, drawn towards the usual if few are."""
    means, sizes = means[sizes > 1], sizes[sizes > 1]
    within = (sizes * dots(means, means) - 1) / (sizes - 1)
    return float((within @ (sizes - 1) + 8 * USUAL_COHESION) / ((sizes - 1).sum() + 8))


def likeness_features(first: Floats, second: Floats) -> Floats:
    """For pairs of mean vectors: average cosine, cosine of the means, their lengths, and 1.

    The dot product of two means is the average cosine between the groups' faces, at no cost per
    face. A mean's length is 1 for one face or a burst of copies, and falls with variety.
    """
    average = dots(first, second)
    lengths = np.sqrt([dots(first, first), dots(second, second)]).clip(1e-6)
    shorter, longer = np.minimum(*lengths), np.maximum(*lengths)
    return np.column_stack(
        [average, average / (shorter * longer), shorter, longer, np.ones_like(average)]
    )


def crowding(sizes: Floats, groups: int) -> Floats:
    """How alike the best of the impostors can be expected to look.

    A face is likelier to belong to a large group, so the rivals number about groups / size. The
    greatest of n normal draws grows as the root of log n.
    """
    return CROWDING * np.sqrt(np.log(2 + groups / np.maximum(*sizes.T), dtype=np.float32))


def caution(sizes: Floats) -> Floats:
    """Two large groups take one click to merge but long to untangle, and may well be siblings."""
    return np.minimum(np.log1p((np.minimum(*sizes.T) / 16) ** 2, dtype=np.float32), MOST_CAUTION)


def doubt(quality: Floats) -> Floats:
    """Small, turned and blurred faces resemble strangers more often than good ones do."""
    return 2 * (1 - np.asarray(quality, np.float32))


def pool(points: Floats, labels: Ints) -> tuple[Ints, Floats, Ints]:
    """The distinct labels other than NOBODY, with the mean and number of each one's points."""
    rows = np.flatnonzero(labels != NOBODY)
    names, inverse, sizes = np.unique(labels[rows], return_inverse=True, return_counts=True)
    shares = (1 / sizes[inverse]).astype(np.float32), (inverse, rows)
    return names, sparse.csr_array(shares, shape=(len(names), len(points))) @ points, sizes
