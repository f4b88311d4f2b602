"""How many single merges and moves a grouping needs, made by someone who knows the best one."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from clustering.types import NOBODY, Ints

Table = NDArray[np.float64]


def corrections_needed(truth: Ints, groups: Ints, target: float) -> int:
    """Steps to a BCubed F of `target`, each the merge or one-face move that raises it most."""
    alone = np.where(groups == NOBODY, -1 - np.arange(len(groups)), groups)
    people, labels = (
        np.unique(truth, return_inverse=True)[1],
        np.unique(alone, return_inverse=True)[1],
    )
    table = np.zeros((people.max() + 1, labels.max() + 1))
    np.add.at(table, (people, labels), 1)
    steps = 0
    while _bcubed_f(table) < min(target, 1 - 1e-9):
        # An empty group is always at hand, for a face that has nowhere else to go.
        table = np.pad(table[:, table.any(axis=0)], ((0, 0), (0, 1)))
        table = max(_corrections(table), key=_bcubed_f)
        steps += 1
    return steps


def _corrections(table: Table) -> Iterator[Table]:
    """Each person's faces go, singly or with their group, to that person's main group or alone."""
    empty = table.shape[1] - 1
    for person, counts in enumerate(table):
        homes = [*np.argsort(-(counts**2) / table.sum(axis=0).clip(1))[:2], empty]
        for group in np.flatnonzero(counts):
            for home in set(homes) - {group}:
                moved, merged = table.copy(), table.copy()
                moved[person, [group, home]] += -1, 1
                merged[:, home] += merged[:, group]
                merged[:, group] = 0
                yield from (moved, merged)


def _bcubed_f(table: Table) -> float:
    squares = table**2
    precision = (squares.sum(axis=0) / table.sum(axis=0).clip(1)).sum() / table.sum()
    recall = (squares.sum(axis=1) / table.sum(axis=1)).sum() / table.sum()
    return float(2 * precision * recall / (precision + recall))
