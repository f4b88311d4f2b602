"""Which person to ask about, and which faces to show."""

import numpy as np
import scipy  # Its parts load on first use, which keeps every command quick to start.

from clustering.space import pair_odds
from clustering.types import NOBODY, Floats, Ints, Mask

CLEARLY_ALIKE = 4.0
"""Log odds above which faces that belong to nobody are taken for one new person."""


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
