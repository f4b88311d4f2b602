"""The modified Hausdorff linkage of Chu et al., eq. 11 to 13. Memory is n²."""

import numpy as np

from clustering.types import Floats, Ints, Mask


class HausdorffLinkage:
    """Scores are negative distances. `distances` is (m, m), between the faces in `rows`."""

    def __init__(self, distances: Floats, rows: Ints) -> None:
        self._rows = rows
        self._piece = np.arange(len(rows))
        self._nearest = distances.copy()  # From each face to its nearest face in each piece.
        self._between = distances.copy()
        np.fill_diagonal(self._between, np.inf)

    def propose(self, floor: float) -> Ints:
        """Eq. 11: the one closest pair."""
        if -self._between.min(initial=np.inf) <= floor:
            return np.empty((0, 2), np.int64)
        return self._rows[np.array([divmod(self._between.argmin(), len(self._rows))])]

    def settle(self, pairs: Ints, accepted: Mask) -> None:
        kept, absorbed = np.searchsorted(self._rows, pairs[0])
        between, nearest = self._between, self._nearest
        if not accepted[0]:
            between[kept, absorbed] = between[absorbed, kept] = np.inf
            return
        self._piece[self._piece == absorbed] = kept
        nearest[:, kept] = np.minimum(nearest[:, kept], nearest[:, absorbed])
        sizes = np.bincount(self._piece, minlength=len(self._rows)).clip(1)
        outward = nearest[self._piece == kept].mean(axis=0)  # Eq. 13, each way.
        inward = np.bincount(self._piece, nearest[:, kept], len(self._rows)) / sizes
        closed = np.isinf(between[kept]) | np.isinf(between[absorbed])
        between[kept] = between[:, kept] = np.where(closed, np.inf, np.maximum(outward, inward))
        between[absorbed] = between[:, absorbed] = np.inf
