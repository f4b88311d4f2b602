"""Face clustering by recursive constrained NCut on mutual information (Orfanidis et al.)."""

import heapq
from itertools import chain, combinations, islice, pairwise

import numpy as np
from scipy import sparse

from clustering import ncut, outliers
from clustering.odds import pool
from clustering.partition import Partition, in_largest
from clustering.run import Run
from clustering.similarity.evidence import batches, chips_of
from clustering.similarity.mutual_information import Colours
from clustering.types import NOBODY, Constraints, Floats, Ints, Mask

COSTLIEST_CUT = 0.4  # Where to stop when the number of people is not given.
MOST_SPREAD = 50_000  # Further constraints are still enforced.


def group(run: Run) -> Ints:
    return group_by_similarity(run, all_similarities(run))


def all_similarities(run: Run) -> Floats:
    """Eq. 2 for every pair. Grey and colour pairs differ in scale, so each is standardised."""
    colours = Colours(chips_of(run.faces, run.progress))
    pairs = np.column_stack(np.triu_indices(len(run.faces), 1))
    values, grey = np.zeros(len(pairs), np.float32), np.zeros(len(pairs), bool)
    for part in batches(len(pairs), run.progress):
        values[part], grey[part] = colours.compare(pairs[part])
    for kind in (grey, ~grey):
        if kind.any():
            values[kind] = (values[kind] - values[kind].mean()) / (values[kind].std() + 1e-6)
    matrix = np.zeros((len(run.faces),) * 2, np.float32)
    matrix[tuple(pairs.T)] = values
    return matrix + matrix.T


def group_by_similarity(run: Run, similarity: Floats, rule: ncut.Rule = "gap") -> Ints:
    graph = ncut.spread(ncut.rank_graph(similarity), *_as_pairs(run.constraints))
    partition = run.partition()
    partition.follow(_cut_recursively(run, graph, partition, rule))

    # Table 1 only makes the constraints likely to hold. Place the faces that had to be left out.
    labels = partition.labels()
    if run.people:
        labels[~in_largest(labels, run.people)] = NOBODY
        loose = np.flatnonzero(labels == NOBODY)
        heads, means, _ = pool(similarity[:, loose], labels)
        outliers.assign(partition, loose, np.tile(heads, (len(loose), 1)), means.T, -np.inf)
    return partition.labels()


def _cut_recursively(run: Run, graph: sparse.csr_array, known: Partition, rule: ncut.Rule) -> Ints:
    """Always make the cheapest cut next, but first in groups that hold a cannot-link."""
    units = known.labels()
    labels = np.zeros(len(units), np.int64)
    waiting: list[tuple[bool, float, int, Ints, Mask]] = []

    def plan(rows: Ints) -> None:
        if len(np.unique(units[rows])) > 1:
            part = graph[rows][:, rows]
            side = _keeping_units_whole(ncut.bisect(part, rule), units[rows])
            entry = not known.divides(rows), ncut.cost(part, side), int(rows[0]), rows, side
            heapq.heappush(waiting, entry)

    plan(np.arange(len(units)))
    for made in range(1, run.people or len(units)):
        run.progress("Cutting groups", made, run.people or len(units))
        if not waiting:
            break
        consistent, cost, _, rows, side = heapq.heappop(waiting)
        if not run.people and consistent and cost > COSTLIEST_CUT:
            break
        labels[rows[side]] = made
        plan(rows[side])
        plan(rows[~side])
    return labels


def _keeping_units_whole(side: Mask, units: Ints) -> Mask:
    """Send faces known to be one person to the side that most of them are on."""
    unit = np.unique(units, return_inverse=True)[1]
    share = np.bincount(unit, side) / np.bincount(unit)
    chosen = share > 0.5
    if chosen.all() or not chosen.any():
        chosen = np.arange(len(share)) == np.abs(share - share.mean()).argmax()
    return chosen[unit]


def _as_pairs(constraints: Constraints) -> tuple[Ints, Ints]:
    same = (
        pair for one in (*constraints.same, *constraints.presumed_same) for pair in pairwise(one)
    )
    apart = *constraints.different, *constraints.presumed_different
    different = chain(
        (pair for faces in apart for pair in combinations(faces, 2)),
        ((face, other) for face, others in constraints.excluded for other in others),
    )
    first, second = (
        np.array(list(islice(pairs, MOST_SPREAD)), np.int64).reshape(-1, 2)
        for pairs in (same, different)
    )
    return first, second
