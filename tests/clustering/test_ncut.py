import numpy as np
import pytest
from scipy import sparse

from clustering import ncut

NONE = np.empty((0, 2), int)


def blocks(sizes, between):
    labels = np.repeat(np.arange(len(sizes)), sizes)
    weights = np.where(labels[:, None] == labels, 0.6, between)
    noise = np.random.default_rng(0).uniform(0.95, 1.05, weights.shape)
    return labels, sparse.csr_array(weights * (noise + noise.T) / 2 * (1 - np.eye(len(labels))))


@pytest.mark.parametrize("rule", ["zero", "gap"])
@pytest.mark.parametrize("between", [0, 0.05])
@pytest.mark.parametrize("sizes", [(2, 2), (5, 9), (70, 90)], ids=["tiny", "dense", "sparse"])
def test_two_blocks_are_cut_apart(rule, between, sizes):
    labels, graph = blocks(sizes, between)
    side = ncut.bisect(graph, rule)
    assert np.array_equal(side == side[0], labels == 0)


def test_the_greatest_gap_spares_the_block_that_zero_cuts_through():
    place = np.r_[
        np.linspace(-3.1, -2.9, 10), np.linspace(-0.1, 0.1, 10), np.linspace(2.9, 3.1, 10)
    ]
    graph = sparse.csr_array(np.exp(-np.abs(place[:, None] - place)))
    assert len(set(ncut.bisect(graph, "zero")[10:20])) == 2
    assert len(set(ncut.bisect(graph, "gap")[10:20])) == 1


@pytest.mark.parametrize("sign", [1, -1])
def test_spreading_is_table_1(sign):
    _, graph = blocks((4, 4, 4), 0.1)
    weights = graph.toarray()
    first, second = (weights + np.eye(12))[[1, 6]]
    larger = np.maximum(first, second)
    change = np.outer(larger - first, larger - second) + np.outer(larger - second, larger - first)
    spread = ncut.spread(graph, *(np.array([[1, 6]]), NONE)[::sign]).toarray()
    assert spread == pytest.approx((weights + sign * larger.max() * change).clip(0, 1))
    assert sign * (spread - weights)[0, 5] > 0.05


def test_cost_is_the_cut_as_a_share_of_each_side():
    path = sparse.csr_array(np.diag([2.0, 1, 2], 1) + np.diag([2.0, 1, 2], -1))
    assert ncut.cost(path, np.arange(4) < 2) == pytest.approx(1 / 5 + 1 / 5)


def test_ranking_all_pairs_is_ranking_the_matrix():
    similarity = blocks((20, 20), 0.3)[1].toarray()
    pairs = np.column_stack(np.triu_indices(40, 1))
    graph = ncut.rank_graph_of_pairs(40, pairs, similarity[tuple(pairs.T)])
    assert graph.toarray() == pytest.approx(ncut.rank_graph(similarity).toarray())


@pytest.mark.parametrize("between", [0, 0.001])
def test_a_large_graph_is_not_peeled_one_block_at_a_time(between, monkeypatch):
    monkeypatch.setattr(ncut, "LARGE", 100)
    labels, graph = blocks([5] * 40, between)
    side = ncut.bisect(graph)
    assert 20 <= side.sum() <= 180
    assert not set(labels[side]) & set(labels[~side])


def test_in_a_large_graph_a_constraint_spreads_along_few_edges(monkeypatch):
    monkeypatch.setattr(ncut, "LARGE", 50)
    labels, graph = blocks((30, 30), 0)
    spread = ncut.spread(graph, np.array([[0, 30]]), NONE)
    assert spread[labels == 0][:, labels == 1].nnz == (1 + ncut.WIDEST_SPREAD) ** 2
