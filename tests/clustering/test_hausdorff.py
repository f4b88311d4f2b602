from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from clustering import Constraints
from clustering.agglomerative import agglomerate
from clustering.hausdorff import HausdorffLinkage
from clustering.partition import Partition
from clustering.types import quiet
from tests.clustering.libraries import sets_of


@pytest.mark.parametrize("seed", range(5))
def test_merges_follow_equations_11_to_13(seed):
    distances = squareform(pdist(np.random.default_rng(seed).random((14, 2))))

    def hausdorff(pair):
        block = distances[np.ix_(*pair)]
        return max(block.min(axis=0).mean(), block.min(axis=1).mean())

    expected = [[face] for face in range(14)]
    while len(expected) > 3:
        closest = min(combinations(expected, 2), key=hausdorff)
        expected = [g for g in expected if g not in closest] + [sorted(closest[0] + closest[1])]

    partition = Partition(14, Constraints())
    pairs = np.column_stack(np.triu_indices(14, 1))
    linkage = HausdorffLinkage(14, pairs, 1 - squareform(distances))
    agglomerate(linkage, partition, -np.inf, quiet, until=3)
    assert sets_of(partition.labels()) == sorted(expected)


def test_one_lucky_pair_does_not_join_two_groups():
    within = [pair for group in (range(10), range(10, 20)) for pair in combinations(group, 2)]
    pairs = np.array([*within, (0, 10)])
    closeness = np.float32([0.95] * len(within) + [0.9])
    partition = Partition(20, Constraints())
    agglomerate(HausdorffLinkage(20, pairs, closeness), partition, 0.5, quiet)
    assert sets_of(partition.labels()) == [list(range(10)), list(range(10, 20))]
