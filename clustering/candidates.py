"""The pairs of faces whose pixels the papers' methods compare, in place of all pairs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from clustering import outliers
from clustering.hausdorff import mean_over_group
from clustering.neighbours import nearest
from clustering.partition import Partition
from clustering.run import Run
from clustering.types import NOBODY, Floats, Ints

Measure = Callable[[Ints], Floats]
"""A number for each of (m, 2) pairs of faces."""

NEIGHBOURS, FARTHER_NEIGHBOURS = 12, 4
THINNING, SMALLEST_SAMPLE = 8, 100
PLAUSIBLE_POWER = 0.35
"""A plausible pair's likelihood ratio exceeds the number of faces to this power."""


@dataclass(frozen=True)
class Candidates:
    """The vectors choose the pairs, and the method's own measure then judges them."""

    run: Run
    all_pairs: bool = False
    """As in the papers, with no help from the vectors. Time and memory are quadratic."""

    @property
    def are_plausible(self) -> bool:
        """Whether unlikely pairs are dropped. Given the number of people, nobody is a stranger."""
        return not (self.all_pairs or self.run.people)

    def pairs(self) -> Ints:
        """Each face with its nearest faces, and with its nearest among those that answers name.

        In a large library the nearest are all from one afternoon, so a few more come from ever
        thinner samples, which reach the person's other days.
        """
        rows = np.arange(len(self.run.faces))
        if self.all_pairs:
            return np.column_stack(np.triu_indices(len(rows), 1))
        named = np.unique([face for faces in self.run.constraints.same for face in faces])
        farther = [named.astype(np.int64)]
        sample = np.random.default_rng(0).permutation(rows)
        while len(sample := sample[: len(sample) // THINNING]) >= SMALLEST_SAMPLE:
            farther.append(sample)
        found = [
            self._nearest(rows, rows, NEIGHBOURS, plausible=self.are_plausible),
            *(self._nearest(rows, among, FARTHER_NEIGHBOURS, plausible=True) for among in farther),
        ]
        return np.unique(np.sort(np.vstack(found), axis=1), axis=0)

    def place_loose(
        self, partition: Partition, labels: Ints, measure: Measure, floor: float
    ) -> None:
        """Eq. 14 of Chu et al. for the faces labelled NOBODY, each against its nearest others."""
        loose, placed = np.flatnonzero(labels == NOBODY), np.flatnonzero(labels != NOBODY)
        if self.all_pairs:
            pairs = np.column_stack([loose.repeat(len(placed)), np.tile(placed, len(loose))])
        else:
            pairs = self._nearest(loose, placed, NEIGHBOURS, plausible=self.are_plausible)
        offered = np.column_stack([pairs[:, 0], labels[pairs[:, 1]]])
        offers, offer, counts = np.unique(offered, axis=0, return_inverse=True, return_counts=True)
        faces, groups = offers.T
        totals = np.bincount(offer, measure(pairs)).astype(np.float32)
        means = mean_over_group(totals, counts, np.bincount(labels[placed])[groups])
        outliers.assign(partition, faces, groups[:, None], means[:, None], floor)

    def _nearest(self, asking: Ints, among: Ints, count: int, *, plausible: bool) -> Ints:
        """Neither paper knows of strangers, who are left loose by having no `plausible` pair."""
        count = min(count + 1, len(among))  # One of them may be the face itself.
        if not count or not len(asking):
            return np.empty((0, 2), np.int64)
        points = self._points
        cosines, found = nearest(points[asking], points[among], count, self.run.progress)
        least = PLAUSIBLE_POWER * np.log(len(points)) if plausible else -np.inf
        wanted = (self.run.calibration.pair_odds(cosines) > least) & (found != NOBODY)
        pairs = np.column_stack([asking[wanted.nonzero()[0]], among[found[wanted]]])
        return pairs[pairs[:, 0] != pairs[:, 1]]

    @cached_property
    def _points(self) -> Floats:
        """On a grid whose products add up exactly, so that rounding never sorts copies apart."""
        points = self.run.calibration.embed(self.run.faces.vectors)
        return (np.round(points * 1024) / 1024).astype(np.float32)
