"""Constrained normalised cuts on sparse graphs (Orfanidis, Nikolaidis and Pitas)."""

from typing import Literal

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import eigsh

from clustering.types import Floats, Ints, Mask

Rule = Literal["zero", "gap"]

NEIGHBOURS = 24
RANK_DECAY = 4.0
LARGE = 1000
LEAST_SHARE = 0.1
"""Each side of a LARGE graph gets this much: peeling off a group at a time would be quadratic."""
WIDEST_SPREAD = 16
"""Table 1 costs the square of a face's edges, so in a LARGE graph it follows only the strongest."""
DENSE_BELOW = 100  # LAPACK is quicker than ARPACK's set-up on small graphs.


def rank_graph(similarity: Floats) -> sparse.csr_array:
    """Weights that fall with each neighbour's rank. Raw similarities are nearly uniform."""
    size = len(similarity)
    count = min(NEIGHBOURS, size - 1)
    others = np.where(np.eye(size, dtype=bool), -np.inf, similarity)
    columns = np.argsort(-others, axis=1, kind="stable")[:, :count]
    rows, ranks = np.indices(columns.shape).reshape(2, -1)
    return _weighted(size, rows, columns.ravel(), ranks)


def rank_graph_of_pairs(size: int, pairs: Ints, similarity: Floats) -> sparse.csr_array:
    """`rank_graph`, where only these (m, 2) pairs have a similarity."""
    rows, columns = np.vstack([pairs[:, ::-1], pairs]).T
    ranks = _ranks(rows, np.tile(similarity, 2))
    near = ranks < NEIGHBOURS
    return _weighted(size, rows[near], columns[near], ranks[near])


def spread(graph: sparse.csr_array, same: Ints, different: Ints) -> sparse.csr_array:
    """Table 1: carry each (m, 2) constraint over to the neighbours of its two faces.

    All the rank-two updates are made from the original graph, in one sparse product, so their
    order does not matter. Weights are clipped to [0, 1].
    """
    pairs = np.vstack([same, different])
    if not len(pairs):
        return graph
    size = graph.shape[0]
    columns = (_strongest(graph) if size > LARGE else graph) + sparse.eye_array(size, format="csr")
    first, second = columns[pairs[:, 0]], columns[pairs[:, 1]]
    larger = first.maximum(second)
    alpha = larger.max(axis=1).toarray() * np.repeat([1, -1], [len(same), len(different)])
    change = (larger - first).T @ sparse.diags_array(alpha) @ (larger - second)
    result = sparse.csr_array(graph + change + change.T)
    result.data = result.data.clip(0, 1)
    result.eliminate_zeros()
    return result


def bisect(graph: sparse.csr_array, rule: Rule = "gap") -> Mask:
    """One side of a cut of two or more vertices, by the second eigenvector of D - W against D.

    The vector is cut at zero, or at the greatest gap between its values.
    """
    size = graph.shape[0]
    count, components = connected_components(graph, directed=False)
    if count > 1:
        by_size = np.argsort(-np.bincount(components), kind="stable")
        return np.isin(components, by_size[::2] if size > LARGE else by_size[0])
    scale = graph.sum(axis=1) ** -0.5
    # These share their eigenvectors, but the largest eigenvalues need no factorisation.
    if size < DENSE_BELOW:
        normalised = graph.toarray() * scale * scale[:, None]
        vectors = linalg.eigh(normalised, subset_by_index=[size - 2, size - 1])[1]
    else:
        normalised = sparse.diags_array(scale) @ graph @ sparse.diags_array(scale)
        start = np.random.default_rng(0).random(size)
        # A large graph has many eigenvalues near 1, and any blend of their vectors cuts well.
        tolerance = 1e-3 if size > LARGE else 1e-6
        vectors = eigsh(normalised, k=2, which="LA", v0=start, tol=tolerance, ncv=40, rng=0)[1]
    values = vectors[:, 0] * scale
    if rule == "zero":
        return values > 0
    margin = int(LEAST_SHARE * size) if size > LARGE else 0
    ordered = np.sort(values)[margin : size - margin]
    return values > ordered[np.diff(ordered).argmax()]


def cost(graph: sparse.csr_array, side: Mask) -> float:
    """Shi and Malik's Ncut: the weight that is cut, as a share of each side's, summed."""
    degrees = graph.sum(axis=1)
    cut = float((graph @ side)[~side].sum())
    return cut / degrees[side].sum() + cut / degrees[~side].sum() if cut else 0.0


def _weighted(size: int, rows: Ints, columns: Ints, ranks: Ints) -> sparse.csr_array:
    graph = sparse.csr_array((np.exp(-ranks / RANK_DECAY), (rows, columns)), (size, size))
    return (graph + graph.T) / 2


def _ranks(rows: Ints, values: Floats) -> Ints:
    """The place of each value among those of its row, from 0 for the greatest."""
    order = np.lexsort((-values, rows))
    ranks = np.empty(len(rows), np.int64)
    ranks[order] = np.arange(len(rows)) - np.searchsorted(rows[order], rows[order])
    return ranks


def _strongest(graph: sparse.csr_array) -> sparse.csr_array:
    edges = graph.tocoo()
    edges.data = edges.data * (_ranks(edges.row, edges.data) < WIDEST_SPREAD)
    edges.eliminate_zeros()
    return edges.tocsr()
