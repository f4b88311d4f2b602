"""Nearest neighbours by dot product: exact for small jobs, through cells for large ones.

One matrix product for each cell is faster than faiss's indexes, which take the queries one by one.
"""

from itertools import product

import numpy as np

from clustering.calibration import normalise
from clustering.types import NOBODY, Floats, Ints, Progress

EXACT_COMPARISONS = 60_000_000
PROBES = 8
BLOCK_SIDE = 4096  # A block is done in well under a second, between reports of progress.
CACHED_SCORES = 500_000  # So many stay in the processor's cache while the best are picked.


def nearest(queries: Floats, points: Floats, count: int, progress: Progress) -> tuple[Floats, Ints]:
    """The dot products and rows of each query's `count` nearest points, nearest first.

    Places that cannot be filled have row -1. Time grows as n^1.5 and memory as n.
    """
    if len(queries) * len(points) <= EXACT_COMPARISONS or len(queries) < 16 * len(points) ** 0.5:
        return _exact(queries, points, count, progress)
    centres = _cell_centres(points, progress)
    probes = _exact(queries, centres, PROBES, progress)[1]
    homes = probes[:, :1] if queries is points else _exact(points, centres, 1, progress)[1]
    cells = zip(_by_cell(probes, len(centres)), _by_cell(homes, len(centres)), strict=True)
    return _search(queries, points, count, list(cells), progress)


def _exact(queries: Floats, points: Floats, count: int, progress: Progress) -> tuple[Floats, Ints]:
    asking, members = (_parts(np.arange(len(side)), BLOCK_SIDE) for side in (queries, points))
    return _search(queries, points, count, list(product(asking, members)), progress)


def _search(
    queries: Floats, points: Floats, count: int, blocks: list[tuple[Ints, Ints]], progress: Progress
) -> tuple[Floats, Ints]:
    """Compare only within the blocks, each of which holds rows of queries and rows of points."""
    scores = np.full((len(queries), count), -np.inf, np.float32)
    found = np.full((len(queries), count), NOBODY)
    for done, (visitors, members) in enumerate(blocks):
        progress("Finding similar faces", done, len(blocks))
        vectors, rows = points[members].T, np.append(np.full(count, NOBODY), members)
        for asking in _parts(visitors, max(1, CACHED_SCORES // len(rows))):
            # The best so far compete with the block's points, from the first columns.
            table = np.hstack([scores[asking], queries[asking] @ vectors])
            scores[asking], columns = _take_best(table, count)
            earlier = found[asking[:, None], columns.clip(max=count - 1)]
            found[asking] = np.where(columns < count, earlier, rows[columns])
    found[np.isneginf(scores)] = NOBODY
    return scores, found


def _take_best(table: Floats, count: int) -> tuple[Floats, Ints]:
    """Remove the highest scores of each row, and return them with their columns."""
    rows, scores, columns = np.arange(len(table)), [], []
    for _ in range(count):
        columns.append(table.argmax(axis=1))
        scores.append(table[rows, columns[-1]])
        table[rows, columns[-1]] = -np.inf
    return np.column_stack(scores), np.column_stack(columns)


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
    ends = np.bincount(choices.ravel(), minlength=cells).cumsum()
    return np.split(choices.argsort(axis=None, kind="stable") // choices.shape[1], ends[:-1])


def _parts(rows: Ints, size: int) -> list[Ints]:
    return [rows[start : start + size] for start in range(0, len(rows), size)]
