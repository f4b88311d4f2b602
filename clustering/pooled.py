"""The linkage of `auto`: pieces are pooled into mean vectors and compared with near neighbours."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from clustering.calibration import normalise
from clustering.neighbours import nearest
from clustering.odds import CLEAR, Odds, cohesion, doubt, pool, shots
from clustering.partition import Partition
from clustering.types import NOBODY, Floats, Ints, Mask, Progress

NEIGHBOURS = 8
HOPELESS = -8.0
FEW_PIECES = 2000  # Searching among so few costs next to nothing.
CHUNK = 2048  # Pairs scored at a time: their vectors stay in the processor's cache.


class PooledLinkage:
    """Proposes many merges a round, so that rounds are few.

    `pieces` gives each face the row that stands for its starting piece, or NOBODY to leave it out.
    `candidates` are the first pairs of faces to consider; more are found as pieces merge.
    """

    def __init__(
        self,
        points: Floats,
        quality: Floats,
        pieces: Ints,
        candidates: Ints,
        partition: Partition,
        odds: Odds,
        progress: Progress,
    ) -> None:
        self._partition, self.odds, self._progress = partition, odds, progress
        self._rows, self._means, self._sizes = pool(points, pieces)
        self._piece_of = np.where(pieces == NOBODY, NOBODY, np.searchsorted(self._rows, pieces))
        self._shots = shots(self._means, self._sizes)
        self._doubt = pool(doubt(quality)[:, None], pieces)[1][:, 0]
        self._owner = np.arange(len(self._rows))
        self._alive = len(self._rows)
        # The candidates are faces' neighbours, not pieces'.
        self._alive_at_search = self._alive + 1
        self._keys = self._refused = np.empty(0, np.int64)
        self._likeness = self._extra = np.empty(0, np.float32)
        self._extra_pairs = np.empty((0, 2), np.int64)
        pairs = self._piece_of[candidates]
        self._consider(pairs[(pairs != NOBODY).all(axis=1)])

    def pieces(self) -> Ints:
        """The piece that each face is in by now."""
        return np.append(self._rows[self._owner], NOBODY)[self._piece_of]

    def candidates(self) -> tuple[Ints, Floats]:
        """The pairs of pieces still in the running, and the log odds of each."""
        return self._rows[self._pairs(self._keys)], self._current_odds()

    def refusals(self) -> tuple[Ints, Floats]:
        """The same for the pairs that a constraint kept apart."""
        pairs = self._pairs(self._refused)
        return self._rows[pairs], self._compare(pairs) + self._prior(pairs)

    def adapt(self) -> None:
        """Learn from the pieces so far how alike one person's faces are in this library."""
        self.odds = replace(self.odds, cohesion=cohesion(self._means, self._sizes))

    def add_evidence(self, pairs: Ints, extra: Floats) -> None:
        """Add to the odds of some pairs of pieces. Pieces that absorb them inherit the mean."""
        self._extra_pairs, self._extra = np.searchsorted(self._rows, pairs), extra

    def propose(self, floor: float) -> Ints:
        odds = self._current_odds()
        # Merged pieces have new neighbours, above all where copies had filled the old lists.
        left = self._alive / max(1, self._alive_at_search)
        stalled = not (odds > floor).any()
        if left < 0.2 or (stalled and left < (1 if self._alive < FEW_PIECES else 0.8)):
            self._search()
            odds = self._current_odds()
        ranked = np.flatnonzero(odds > floor)
        ranked = ranked[np.argsort(-odds[ranked], kind="stable")]
        return self._rows[self._choose(self._pairs(self._keys[ranked]), odds[ranked])]

    def settle(self, pairs: Ints, accepted: Mask) -> None:
        pairs = np.searchsorted(self._rows, pairs)
        kept, absorbed = pairs[accepted].T
        moves = np.arange(len(self._rows))
        moves[absorbed] = kept
        changed = np.zeros(len(self._rows), bool)
        changed[pairs[accepted]] = True

        involved = np.flatnonzero(changed)
        targets, inverse = np.unique(moves[involved], return_inverse=True)
        sizes = np.bincount(inverse, self._sizes[involved])
        shares = (self._sizes[involved] / sizes[inverse]).astype(np.float32), (inverse, involved)
        self._means[targets] = sparse.csr_array(shares, (len(targets), len(moves))) @ self._means
        self._sizes[absorbed], self._sizes[targets] = 0, sizes
        self._shots[targets] = shots(self._means[targets], self._sizes[targets])
        np.minimum.at(self._doubt, kept, self._doubt[absorbed])
        self._owner = moves[self._owner]
        self._alive -= len(absorbed)

        refused = np.concatenate([self._pairs(self._refused), pairs[~accepted]])
        self._refused = self._distinct_keys(moves[refused])
        current = self._pairs(self._keys)
        stale = np.logical_or(*changed[current.T])
        self._keys, self._likeness = self._keys[~stale], self._likeness[~stale]
        self._consider(moves[current[stale]])

    def _choose(self, pairs: Ints, odds: Floats) -> Ints:
        """From ranked pairs: each other's best, and clear pairs in which the smaller has no better.

        The second kind lets a large group take in many faces in one round.
        """
        larger_second = self._sizes[pairs[:, 1]] > self._sizes[pairs[:, 0]]
        pairs = np.where(larger_second[:, None], pairs[:, ::-1], pairs)
        rank = np.arange(len(pairs))
        best = np.full(len(self._rows), len(pairs))
        np.minimum.at(best, pairs.ravel(), rank.repeat(2))
        is_best = best[pairs] == rank[:, None]
        pairs = pairs[is_best[:, 1] & (is_best[:, 0] | (odds > CLEAR))]
        leaving = np.zeros(len(self._rows), bool)
        leaving[pairs[:, 1]] = True
        return pairs[~leaving[pairs[:, 0]]]

    def _search(self) -> None:
        alive = np.flatnonzero(self._sizes)
        directions = normalise(self._means[alive])
        found = nearest(directions, directions, NEIGHBOURS + 1, self._progress)[1]
        asking, place = np.nonzero(found >= 0)
        known = self._pairs(self._keys)
        self._keys, self._likeness = self._keys[:0], self._likeness[:0]
        self._consider(np.vstack([known, alive[np.column_stack([asking, found[asking, place]])]]))
        self._alive_at_search = self._alive

    def _consider(self, pairs: Ints) -> None:
        keys = self._distinct_keys(pairs)
        pairs = self._pairs(keys)
        likeness = self._compare(pairs)
        hopeful = (likeness + self._prior(pairs) > HOPELESS) | (self._alive < FEW_PIECES)
        keys = np.concatenate([self._keys, keys[hopeful]])
        likeness = np.concatenate([self._likeness, likeness[hopeful]])
        allowed = _places(self._refused, keys) == NOBODY
        self._keys, self._likeness = keys[allowed], likeness[allowed]

    def _compare(self, pairs: Ints) -> Floats:
        likeness = np.empty(len(pairs), np.float32)
        for start in range(0, len(pairs), CHUNK):
            if start % (256 * CHUNK) == 255 * CHUNK:
                self._progress("Comparing faces", start, len(pairs))
            part = slice(start, start + CHUNK)
            likeness[part] = self.odds.likeness(*self._means[pairs[part].T])
        return likeness

    def _prior(self, pairs: Ints) -> Floats:
        prior = self.odds.prior(self._shots[pairs], self._partition.count)
        return prior - np.add(*self._doubt[pairs.T])

    def _current_odds(self) -> Floats:
        odds = self._likeness + self._prior(self._pairs(self._keys))
        if len(self._extra):
            keys = self._key(self._owner[self._extra_pairs])
            keys, inverse = np.unique(keys, return_inverse=True)
            extra = np.bincount(inverse, self._extra) / np.bincount(inverse)
            odds += np.append(extra, 0)[_places(keys, self._keys)]
        return odds

    def _key(self, pairs: Ints) -> Ints:
        return np.minimum(*pairs.T) << 32 | np.maximum(*pairs.T)

    def _pairs(self, keys: Ints) -> Ints:
        return np.column_stack([keys >> 32, keys & 0xFFFFFFFF])

    def _distinct_keys(self, pairs: Ints) -> Ints:
        keys = np.sort(self._key(pairs[pairs[:, 0] != pairs[:, 1]]))
        return keys[np.diff(keys, prepend=-1) > 0]


def _places(ordered: Ints, keys: Ints) -> Ints:
    """Where each key stands in a sorted array, or NOBODY."""
    places = np.searchsorted(ordered, keys)
    return np.where(np.append(ordered, -1)[places] == keys, places, NOBODY)
