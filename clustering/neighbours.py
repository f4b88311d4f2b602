"""Nearest neighbours by dot product: exact for small jobs, through cells for large ones."""

import faiss
import numpy as np
from scipy import sparse

from clustering.calibration import normalise
from clustering.types import Floats, Ints, Progress, quiet

EXACT_COMPARISONS = 60_000_000
PROBES = 8
STEP_COMPARISONS = 30_000_000  # Done in well under a second, between reports of progress.
STAGE = "Finding similar faces"


def nearest(queries: Floats, points: Floats, count: int, progress: Progress) -> tuple[Floats, Ints]:
    """The dot products and rows of each query's `count` nearest points, nearest first.

    Places that cannot be filled have row -1. Time grows as n^1.5 and memory as n.
    """
    if len(queries) * len(points) <= EXACT_COMPARISONS or len(queries) < 16 * len(points) ** 0.5:
        return _exact(queries, points, count, progress)
    centres = _cell_centres(points, progress)
    probes = _exact(queries, centres, PROBES, progress)[1]
    homes = probes[:, :1] if queries is points else _exact(points, centres, 1, progress)[1]
    members, visitors = _by_cell(homes, len(centres)), _by_cell(probes, len(centres))
    best = faiss.ResultHeap(len(queries), count, keep_max=True)
    for cell, (rows, asking) in enumerate(zip(members, visitors, strict=True)):
        progress(STAGE, cell, len(centres))
        if len(rows) and len(asking):
            scores, found = _exact(queries[asking], points[rows], min(count, len(rows)), quiet)
            best.add_result_subset(asking, scores, rows[found])
    best.finalize()
    return best.D, best.I


def _exact(queries: Floats, points: Floats, count: int, progress: Progress) -> tuple[Floats, Ints]:
    scores = np.full((len(queries), count), -np.inf, np.float32)
    rows = np.full((len(queries), count), -1)
    if len(points):
        step = max(64, STEP_COMPARISONS // len(points))
        for start in range(0, len(queries), step):
            progress(STAGE, start, len(queries))
            part = slice(start, start + step)
            scores[part], rows[part] = faiss.knn(
                queries[part], points, count, faiss.METRIC_INNER_PRODUCT
            )
    return scores, rows


def _cell_centres(points: Floats, progress: Progress) -> Floats:
    """A few rounds of spherical k-means on a sample."""
    cells = max(PROBES, int(2 * len(points) ** 0.5))
    sample = points[np.random.default_rng(0).permutation(len(points))[: 24 * cells]]
    centres = sample[:cells].copy()
    for _ in range(3):
        np.add.at(centres, _exact(sample, centres, 1, progress)[1][:, 0], sample)
        normalise(centres)
    return centres


def _by_cell(choices: Ints, cells: int) -> list[Ints]:
    """For each cell, the rows that chose it."""
    starts = np.arange(0, choices.size + 1, choices.shape[1])
    chosen = np.ones(choices.size, bool), choices.ravel(), starts
    table = sparse.csr_array(chosen, shape=(len(choices), cells)).tocsc()
    return np.split(table.indices.astype(np.int64), table.indptr[1:-1])
