import numpy as np

from clustering import neighbours
from clustering.types import quiet
from tests.clustering.libraries import directions, household


def test_cells_find_nearly_what_the_exact_search_does(monkeypatch):
    _, points = household([4] * 500)
    exact = np.argsort(-points @ points.T, axis=1)[:, :4]
    assert np.array_equal(neighbours.nearest(points, points, 4, quiet)[1], exact)
    monkeypatch.setattr(neighbours, "EXACT_COMPARISONS", 0)
    for queries in (points, points.copy()):
        assert 0.9 < np.mean(neighbours.nearest(queries, points, 4, quiet)[1] == exact) <= 1


def test_missing_neighbours_are_marked():
    assert neighbours.nearest(directions(1), directions(1), 3, quiet)[1].tolist() == [[0, -1, -1]]


def test_blocks_of_any_size_give_the_same_neighbours(monkeypatch):
    points = directions(50)
    monkeypatch.setattr(neighbours, "BLOCK_SIDE", 7)
    monkeypatch.setattr(neighbours, "CACHED_SCORES", 50)
    scores, rows = neighbours.nearest(points, points, 9, quiet)
    assert np.array_equal(rows, np.argsort(-points @ points.T, axis=1)[:, :9])
    assert np.allclose(scores, np.take_along_axis(points @ points.T, rows, axis=1), atol=1e-6)
