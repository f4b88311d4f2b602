"""The papers' methods for experiments that run them many times: every pair is measured once."""

import numpy as np

from clustering.candidates import Candidates, Measure
from clustering.methods import ncut
from clustering.run import Run
from clustering.types import Floats, Ints


def table(size: int, pairs: Ints, values: Floats) -> Floats:
    """The symmetric matrix of the pairs' values."""
    matrix = np.zeros((size, size), np.float32)
    matrix[tuple(pairs.T)] = values
    return matrix + matrix.T


def looked_up(matrix: Floats) -> Measure:
    return lambda pairs: matrix[tuple(pairs.T)]


def mutual_information(run: Run) -> Measure:
    pairs = Candidates(run, all_pairs=True).pairs()
    return looked_up(table(len(run.faces), pairs, ncut.mutual_information(run)(pairs)))
