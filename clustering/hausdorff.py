"""The modified Hausdorff linkage of Chu et al., eq. 11 to 13, on the pairs that were measured."""

import numpy as np

from clustering.types import Floats, Ints, Mask

WITNESSES = 8
PIECES_FOR_EACH_MERGE = 100
"""A round makes one merge for so many pieces, which keeps the rounds few in a large library."""


def mean_over_group(totals: Floats, measured: Ints, sizes: Ints) -> Floats:
    """The mean over a group's faces, of which only some were measured and gave these totals.

    A few lucky pairs must not speak for a large group: up to WITNESSES, missing faces count as 0.
    """
    return (totals / np.maximum(measured, np.minimum(sizes, WITNESSES))).astype(np.float32)


class HausdorffLinkage:
    """Scores are 1 - eq. 12, from the `closeness`, or 1 - distance, of (m, 2) pairs of faces.

    Memory is linear in the pairs, and so is the time of a round but for sorting.
    """

    def __init__(self, size: int, pairs: Ints, closeness: Floats) -> None:
        self._piece = np.arange(size)
        # Each link leads from a face to a piece, and is as close as that piece's closest face.
        self._faces, self._targets = np.vstack([pairs, pairs[:, ::-1]]).T
        self._closeness = np.tile(closeness, 2)
        self._refused = np.empty((0, 2), np.int64)

    def propose(self, floor: float) -> Ints:
        """Eq. 11: the closest pair, or among many pieces the closest few."""
        sizes = np.bincount(self._piece, minlength=len(self._piece))
        pairs, scores = self._scored_pairs(sizes)
        refused = self._keys(*np.sort(self._piece[self._refused], axis=1).T)
        open_ = np.flatnonzero((scores > floor) & ~np.isin(self._keys(*pairs.T), refused))
        most = max(1, np.count_nonzero(sizes) // PIECES_FOR_EACH_MERGE)
        pairs = pairs[open_[np.argsort(-scores[open_], kind="stable")[:most]]]

        swapped = sizes[pairs[:, 0]] < sizes[pairs[:, 1]]
        pairs[swapped] = pairs[swapped, ::-1]
        # A piece is absorbed once, and absorbs nothing in that round.
        pairs = pairs[np.sort(np.unique(pairs[:, 1], return_index=True)[1])]
        return pairs[~np.isin(pairs[:, 0], pairs[:, 1])]

    def settle(self, pairs: Ints, accepted: Mask) -> None:
        self._refused = np.vstack([self._refused, pairs[~accepted]])
        renamed = np.arange(len(self._piece))
        renamed[pairs[accepted, 1]] = pairs[accepted, 0]
        self._piece, targets = renamed[self._piece], renamed[self._targets]
        outward = np.flatnonzero(self._piece[self._faces] != targets)
        keys, link = np.unique(self._keys(self._faces, targets)[outward], return_inverse=True)
        closest = np.full(len(keys), -np.inf, np.float32)
        np.maximum.at(closest, link, self._closeness[outward])
        self._faces, self._targets = np.divmod(keys, len(self._piece))
        self._closeness = closest

    def _scored_pairs(self, sizes: Ints) -> tuple[Ints, Floats]:
        """Every pair of linked pieces, the lower first, with the worse of eq. 13 each way."""
        homes, targets = self._piece[self._faces], self._targets
        both = self._keys(np.minimum(homes, targets), np.maximum(homes, targets))
        ways, way = np.unique(2 * both + (homes > targets), return_inverse=True)
        pairs = np.column_stack(np.divmod(ways[::2] // 2, len(sizes)))
        totals = np.bincount(way, self._closeness).astype(np.float32)
        # A face that is close to nobody outside its piece is a witness against any merge. One that
        # is close to some third piece says nothing: a large person starts as many small pieces.
        drawn_out = np.bincount(self._faces[self._closeness > 0.5], minlength=len(sizes)) > 0
        against = np.bincount(self._piece[~drawn_out], minlength=len(sizes))[pairs.ravel()]
        measured = np.bincount(way)
        witnesses = np.minimum(measured + against, sizes[pairs.ravel()])
        each_way = mean_over_group(totals, measured, witnesses)
        return pairs, np.minimum(each_way[::2], each_way[1::2])

    def _keys(self, first: Ints, second: Ints) -> Ints:
        return first * len(self._piece) + second
