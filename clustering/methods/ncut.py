"""Face clustering by recursive constrained NCut on mutual information (Orfanidis et al.)."""

import heapq
from itertools import chain, combinations, islice, pairwise

import numpy as np
from scipy import sparse

from clustering import ncut
from clustering.candidates import Candidates, Measure
from clustering.partition import Partition, in_largest
from clustering.run import Run
from clustering.similarity.evidence import batches, chips_of
from clustering.similarity.mutual_information import Colours
from clustering.types import NOBODY, Constraints, Floats, Ints, Mask

COSTLIEST_CUT = 0.4  # Where to stop when the number of people is not given.
MOST_SPREAD = 20_000  # Further constraints are still enforced.


def group(run: Run) -> Ints:
    return group_by_similarity(Candidates(run), mutual_information(run))


def mutual_information(run: Run) -> Measure:
    """Eq. 2. Grey and colour pairs differ in scale, so each kind is standardised."""
    colours = Colours(chips_of(run.faces, run.progress))

    def measure(pairs: Ints) -> Floats:
        values, grey = np.zeros(len(pairs), np.float32), np.zeros(len(pairs), bool)
        for part in batches(len(pairs), run.progress):
            values[part], grey[part] = colours.compare(pairs[part])
        for kind in (grey, ~grey):
            if kind.any():
                values[kind] = (values[kind] - values[kind].mean()) / (values[kind].std() + 1e-6)
        return values

    return measure


def group_by_similarity(
    candidates: Candidates, similarity: Measure, rule: ncut.Rule = "gap"
) -> Ints:
    run, pairs = candidates.run, candidates.pairs()
    graph = ncut.rank_graph_of_pairs(len(run.faces), pairs, similarity(pairs))
    graph = ncut.spread(graph, *_as_pairs(run.constraints))
    partition = run.partition()
    partition.follow(_cut_recursively(run, graph, partition, rule))

    # Table 1 only makes the constraints likely to hold. Place the faces that had to be left out.
    if run.people:
        labels = partition.labels()
        labels[~in_largest(labels, run.people)] = NOBODY
        candidates.place_loose(partition, labels, similarity, -np.inf)
    return partition.labels()


def _cut_recursively(run: Run, graph: sparse.csr_array, known: Partition, rule: ncut.Rule) -> Ints:
    """Always make the cheapest cut next, but first in groups that hold a cannot-link.

    Faces known to be one person are one vertex, which no cut can divide.
    """
    heads, vertex = np.unique(known.labels(), return_inverse=True)
    membership = sparse.eye_array(len(heads), format="csr")[vertex]
    labels = np.zeros(len(heads), np.int64)
    waiting: list[tuple[bool, float, int, Ints, Mask, sparse.csr_array]] = []

    def plan(rows: Ints, part: sparse.csr_array) -> None:
        if len(rows) > 1:
            side = ncut.bisect(part, rule)
            consistent = not known.divides(heads[rows])
            heapq.heappush(waiting, (consistent, ncut.cost(part, side), rows[0], rows, side, part))

    plan(np.arange(len(heads)), sparse.csr_array(membership.T @ graph @ membership))
    for made in range(1, run.people or len(heads)):
        run.progress("Cutting groups", made, run.people or made + len(waiting))
        if not waiting:
            break
        consistent, cost, _, rows, side, part = heapq.heappop(waiting)
        if not run.people and consistent and cost > COSTLIEST_CUT:
            break
        labels[rows[side]] = made
        for half in (side, ~side):
            plan(rows[half], part[half][:, half])
    return labels[vertex]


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
