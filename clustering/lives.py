"""The last merges of `auto`: joining the stages of one life.

The earlier stages treat every stranger as a rival, and expect a person to look the same in all
their photos. In a family's library a few people recur, and likeness fades with the years.
"""

from math import isnan

import numpy as np

from clustering import ages
from clustering.calibration import dots, normalise
from clustering.neighbours import nearest
from clustering.odds import caution, doubt, pool, shots
from clustering.partition import Partition
from clustering.run import Run
from clustering.types import NOBODY, POOR_QUALITY, Floats, Ints, Mask

SURE_ENOUGH = 1.0
"""The log odds that a merge needs. Two relatives in one group are worse than one in two."""
REACH_OF_DATES = 2.0
MOST_HOSTS, HOSTS_TRIED = 2000, 3
LEAST_LIKENESS = 0.27
"""No other evidence joins groups whose directions have a lower cosine."""
STRICTER = 0.03
"""What that rises by for each e-fold of groups past BACKGROUND, so that no more strangers pass."""
RECURRING = 3
MOST_WEIGHT = 16
"""A group is no likelier a host for having more shots than this, unless it has many rivals."""
BACKGROUND, LOOKALIKES, LEAST_DENSITY = 2500, slice(5, 13), 0.1
MOST_SOLITUDE = 3.0
"""The most that the fitting has seen."""


class Lives:
    """A linkage of whole groups, in which each may join one of the largest.

    Only the groups that hold a `free` face are moved.
    """

    def __init__(self, run: Run, points: Floats, partition: Partition, free: Mask) -> None:
        self._run, self._points, self.weights = run, points, run.calibration.life_weights
        self._looks = run.calibration.looks(run.faces.vectors)
        labels = np.where(np.asarray(run.faces.quality) >= POOR_QUALITY, partition.labels(), NOBODY)
        names, means, sizes = pool(points, labels)
        self._rivals = int((sizes >= RECURRING).sum())
        solitude = np.log((1 + (sizes == 1).sum()) / (1 + self._rivals))
        self._solitude = float(np.clip(solitude, 0, MOST_SOLITUDE))

        self._least = LEAST_LIKENESS + STRICTER * np.log(max(1, len(names) / BACKGROUND))

        directions = normalise(means)
        guests = np.flatnonzero(np.isin(names, labels[free]))
        pairs = self._propose_hosts(directions, sizes, guests)
        involved = np.unique(pairs)
        self._pairs, self._refused = names[pairs], pairs[:0]
        self._rows = np.flatnonzero(np.isin(labels, names[involved]))
        self._labels = labels[self._rows]
        density = self._density(directions, involved)
        self._densities = density[np.searchsorted(names[involved], self._labels)]
        self._births: dict[int, Floats] = {}

    def pieces(self) -> Ints:
        pieces = np.full(len(self._points), NOBODY)
        pieces[self._rows] = self._labels
        return pieces

    def propose(self, floor: float) -> Ints:
        """The pairs that are each other's best."""
        if not len(self._pairs):
            return self._pairs
        features, offset = self.describe(self._pairs, floor - REACH_OF_DATES)
        odds = features @ self.weights + offset
        ranked = self._pairs[np.argsort(-odds, kind="stable")[: (odds > floor).sum()]]
        _, first, inverse = np.unique(ranked.ravel(), return_index=True, return_inverse=True)
        is_best = (first // 2)[inverse].reshape(-1, 2) == np.arange(len(ranked))[:, None]
        return ranked[is_best.all(axis=1)]

    def settle(self, pairs: Ints, accepted: Mask) -> None:
        kept, absorbed = pairs[accepted].T
        moves = np.arange(len(self._points))
        moves[absorbed] = kept
        self._labels = moves[self._labels]
        for name in pairs[accepted].ravel().tolist():
            self._births.pop(name, None)
        self._refused = moves[np.vstack([self._refused, pairs[~accepted]])]
        self._pairs = _distinct(moves[self._pairs], self._refused)

    def describe(self, pairs: Ints, hopeless: float = -np.inf) -> tuple[Floats, Floats]:
        """For pairs of groups, the terms that are weighted, and the fixed part of the odds.

        The dates, which cost the most, are read only where the odds are above `hopeless`.
        """
        names, means, sizes = pool(self._points[self._rows], self._labels)
        quality = np.asarray(self._run.faces.quality)[self._rows]
        traits = np.column_stack([self._looks[self._rows], self._densities, doubt(quality)])
        places = np.searchsorted(names, pairs)
        looks, densities, doubts = pool(traits, self._labels)[1][places].T
        distinct = shots(means, sizes)[places]
        host = distinct.max(axis=1).clip(max=max(MOST_WEIGHT, self._rivals / 4))
        average = dots(*means[places.T])
        likeness = dots(*normalise(means)[places.T])
        features: list[np.ndarray] = [
            np.ones(len(pairs)),
            average,
            likeness,
            abs(looks[0] - looks[1]),  # The same likeness means more across more years.
            densities.sum(axis=0),
            np.sqrt(np.log(2 + self._rivals / host)),
            np.full(len(pairs), self._solitude),  # By so much were the strangers overrated.
            self._solitude / host,
        ]
        offset = np.where(likeness < self._least, -np.inf, -caution(distinct) - doubts.sum(0))
        terms, agreement = np.column_stack(features), np.zeros(len(pairs), np.float32)
        hopeful = terms @ self.weights[:-2] + offset > hopeless
        agreement[hopeful] = self._agreement(pairs[hopeful])
        return np.column_stack([terms, agreement.clip(min=0), agreement.clip(max=0)]), offset

    def _propose_hosts(self, directions: Floats, sizes: Ints, guests: Ints) -> Ints:
        hosts = np.argsort(-sizes, kind="stable")[: min(MOST_HOSTS, (sizes > 1).sum())]
        if not len(hosts) or not len(guests):
            return np.empty((0, 2), np.int64)
        asking, progress = directions[guests], self._run.progress
        cosines, found = nearest(asking, directions[hosts], HOSTS_TRIED + 1, progress)
        rows, places = np.nonzero(cosines > 0.9 * self._least)  # A host changes as it grows.
        pairs = np.column_stack([guests[rows], hosts[found[rows, places]]])
        return _distinct(pairs, pairs[:0])

    def _density(self, directions: Floats, asking: Ints) -> Floats:
        """How alike each group's lookalikes are, past the first few, which may be its own."""
        background = directions[:: len(directions) // BACKGROUND + 1]
        cosines = nearest(directions[asking], background, LOOKALIKES.stop, self._run.progress)[0]
        return cosines[:, LOOKALIKES].clip(min=LEAST_DENSITY).mean(axis=1)

    def _agreement(self, pairs: Ints) -> Floats:
        faces, agreement = self._run.faces, np.zeros(len(pairs), np.float32)
        if faces.years is None:
            return agreement
        born = np.full(len(faces), np.nan) if faces.born is None else faces.born
        order = np.argsort(self._labels, kind="stable")
        names = np.array(sorted(set(pairs.ravel().tolist()) - self._births.keys()), np.int64)
        starts, stops = (
            self._labels[order].searchsorted(names, side) for side in ("left", "right")
        )
        for name, start, stop in zip(names.tolist(), starts, stops, strict=True):
            rows = self._rows[order[start:stop]]
            known = next((year for year in born[rows].tolist() if not isnan(year)), None)
            self._births[name] = ages.births(self._looks[rows], faces.years[rows], known).ravel()
        for start in range(0, len(pairs), 4096):
            part = pairs[start : start + 4096].T.tolist()
            first, second = (np.array([self._births[name] for name in side]) for side in part)
            agreement[start : start + 4096] = ages.agreement(first, second)
        return agreement


def _distinct(pairs: Ints, without: Ints) -> Ints:
    """Each pair of two different groups once, the lower first."""
    keys, unwanted = (np.sort(some) @ [1 << 32, 1] for some in (pairs, without))
    return np.column_stack(
        np.divmod(np.setdiff1d(keys[pairs[:, 0] != pairs[:, 1]], unwanted), 1 << 32)
    )
