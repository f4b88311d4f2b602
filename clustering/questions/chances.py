"""The chance that a face is each person, judged from a few exemplars of each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from clustering.space import pair_odds
from clustering.types import Floats, Ints, Mask

NEAREST_SHARE = 0.3
"""People change with age, so the nearest exemplar counts beside the average one."""
SUGGESTION_WEIGHT = 0.2
"""What an exemplar that nobody has confirmed is worth."""
SHARPNESS = 2.0
"""Likeness to several faces is less noisy than the single pair that the odds were fitted on."""
NEWCOMERS = 0.1
"""The share of faces that is allowed for people who have no group, on top of the loose faces."""


@dataclass(frozen=True)
class Gallery:
    """Exemplar faces, sorted by person. `points` is (m, d), embedded; the rest are (m,)."""

    model: str
    points: Floats
    faces: Ints
    owners: Ints
    confirmed: Mask

    @cached_property
    def starts(self) -> Ints:
        return np.unique(self.owners, return_index=True)[1]

    @property
    def people(self) -> Ints:
        """Whom each column of `face_odds` stands for."""
        return self.owners[self.starts]

    @property
    def is_outranked(self) -> Mask:
        """Suggestions beside confirmed faces. As the nearest, wrong ones would back each other."""
        return ~self.confirmed & np.isin(self.owners, self.owners[self.confirmed])

    @cached_property
    def weights(self) -> Floats:
        return np.where(self.confirmed, 1, SUGGESTION_WEIGHT).astype(np.float32)


def face_odds(points: Floats, faces: Ints, gallery: Gallery) -> Floats:
    """(n, people) log-likelihood ratios. A face never vouches for itself. Memory is n × m."""
    cosines = points @ gallery.points.T
    weight = np.tile(np.add.reduceat(gallery.weights, gallery.starts), (len(points), 1))
    total = points @ np.add.reduceat(gallery.points * gallery.weights[:, None], gallery.starts).T

    _, rows, selves = np.intersect1d(faces, gallery.faces, return_indices=True)
    columns = np.searchsorted(gallery.people, gallery.owners[selves])
    total[rows, columns] -= gallery.weights[selves] * cosines[rows, selves]
    weight[rows, columns] -= gallery.weights[selves]
    cosines[rows, selves] = -1

    average = np.divide(total, weight, out=np.full_like(total, -1), where=weight > 1e-3)
    cosines[:, gallery.is_outranked] = -1
    nearest = np.maximum(np.maximum.reduceat(cosines, gallery.starts, axis=1), average)
    return pair_odds(average + NEAREST_SHARE * (nearest - average), gallery.model)


def chances(odds: Floats, sizes: Ints, strangers: int) -> Floats:
    """From odds to probabilities. What a row lacks of 1 is the chance that it is someone else.

    Before looking, a face is as likely to be a person as that person's share of the library, and
    to be someone else as the share of faces that are in no group. Set odds to -inf to rule out.
    """
    known = odds * SHARPNESS + np.log(sizes.clip(1), dtype=np.float32)
    unknown = np.full((len(odds), 1), np.log(1 + strangers + NEWCOMERS * sizes.sum()), np.float32)
    return scipy.special.softmax(np.hstack([known, unknown]), axis=1)[:, :-1]
