"""Look at the pixels of the pairs of groups that the vectors leave undecided."""

from itertools import islice

import numpy as np

from clustering.odds import CLEAR
from clustering.partition import Partition
from clustering.pooled import PooledLinkage
from clustering.run import Run
from clustering.similarity import evidence
from clustering.types import NOBODY, Floats, Ints

BUDGET = 128
"""Pairs of faces measured in one run, at about 8 ms each, however large the library."""
MOST_COMPARED = 64


def gather(
    run: Run, points: Floats, linkage: PooledLinkage, partition: Partition
) -> tuple[Ints, Ints, Floats]:
    """The pairs of pieces with most at stake, the two faces measured for each, and their terms."""
    pieces = linkage.pieces()
    pairs, odds = linkage.candidates()
    pairs, first = np.unique(pairs[abs(odds) < CLEAR], axis=0, return_index=True)
    doubt = CLEAR - abs(odds[abs(odds) < CLEAR][first])
    sizes = np.bincount(pieces[pieces != NOBODY])
    pairs = pairs[np.argsort(-doubt * sizes[pairs].min(axis=1) ** 0.5, kind="stable")]
    open_pairs = (pair for pair in pairs.tolist() if partition.could_join(*pair))
    pairs = np.array(list(islice(open_pairs, BUDGET)), np.int64).reshape(-1, 2)

    faces = np.array([_most_alike(points, pieces, pair) for pair in pairs], np.int64).reshape(-1, 2)
    records = evidence.measure(run.faces, faces, run.calibration.words, run.store, run.progress)
    return pairs, faces, evidence.terms(records, run.calibration)


def _most_alike(points: Floats, pieces: Ints, pair: Ints) -> tuple[int, int]:
    """SIFT and colour say most about the two faces that are closest in pose and age."""
    first, second = (np.flatnonzero(pieces == piece)[:MOST_COMPARED] for piece in pair)
    here, there = divmod((points[first] @ points[second].T).argmax(), len(second))
    return int(first[here]), int(second[there])
