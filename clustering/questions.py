"""What is worth asking: how likely each face is to be each person, and what an answer would fix."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy  # Its parts load on first use, which keeps every command quick to start.

from clustering.space import pair_odds
from clustering.types import NOBODY, Floats, Ints, Mask

CLEARLY_ALIKE = 4.0
"""Log odds above which faces that belong to nobody are taken for one new person."""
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


def best_guesses(chance: Floats, own: Ints, askable: Mask) -> tuple[Ints, Floats]:
    """For each face, the column most worth asking about, and the errors that asking should fix.

    `own` is the column of the face's present group, or NOBODY. A "no" about its own group fixes
    one error. A "yes" about another fixes one for a loose face, and two for a misplaced one.
    """
    grouped = np.flatnonzero(own != NOBODY)
    fixes = chance.copy()
    fixes[grouped] *= 2
    fixes[grouped, own[grouped]] = 1 - chance[grouped, own[grouped]]
    fixes[~askable] = 0
    best = fixes.argmax(axis=1)
    return best, fixes[np.arange(len(best)), best]


def varied(points: Floats, count: int, first: int = 0) -> list[int]:
    """Rows that lie far apart, so that a group which mixes two people shows both."""
    chosen = [first]
    closeness = points @ points[first]
    while len(chosen) < min(count, len(points)):
        closeness[chosen] = np.inf
        chosen.append(int(closeness.argmin()))
        closeness = np.maximum(closeness, points @ points[chosen[-1]])
    return chosen


def alike_sets(points: Floats, model: str) -> list[list[int]]:
    """The sets of two or more rows, among a few, that are clearly one person."""
    if len(points) < 2:
        return []
    odds = pair_odds(points @ points.T, model)[np.triu_indices(len(points), 1)]
    ceiling = max(float(odds.max()), CLEARLY_ALIKE)
    tree = scipy.cluster.hierarchy.linkage(ceiling - odds, "average")
    labels = scipy.cluster.hierarchy.fcluster(tree, ceiling - CLEARLY_ALIKE, "distance")
    sets = (np.flatnonzero(labels == label).tolist() for label in np.unique(labels))
    return [rows for rows in sets if len(rows) > 1]
