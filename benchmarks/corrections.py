"""How many single merges and moves a grouping needs, made by someone who knows the best one."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from clustering.types import NOBODY, Ints

Table = NDArray[np.float64]


def corrections_needed(truth: Ints, groups: Ints, target: float) -> int:
    """Steps to a BCubed F of `target`, each the merge or one-face move that raises it most."""
    alone = np.where(groups == NOBODY, -1 - np.arange(len(groups)), groups)
    people, labels = (
        np.unique(truth, return_inverse=True)[1],
        np.unique(alone, return_inverse=True)[1],
    )
    # With a spare empty group for each person, in case theirs is mostly someone else.
    table = np.zeros((people.max() + 1, labels.max() + people.max() + 2))
    np.add.at(table, (people, labels), 1)
    others = table.sum(axis=0) - table
    homes = linear_sum_assignment(table - 1e-3 * others, maximize=True)[1]
    steps = 0
    while _bcubed_f(table) < min(target, 1 - 1e-9):
        table = max(_corrections(table, homes), key=_bcubed_f)
        steps += 1
    return steps


def _corrections(table: Table, homes: Ints) -> Iterator[Table]:
    """A person's stray faces go to their main group: singly, or with a group that is nobody's."""
    for person, group in zip(*table.nonzero(), strict=True):
        home = homes[person]
        if group == home:
            continue
        moved = table.copy()
        moved[person, [group, home]] += -1, 1
        yield moved
        if group not in homes:
            merged = table.copy()
            merged[:, home] += merged[:, group]
            merged[:, group] = 0
            yield merged


def _bcubed_f(table: Table) -> float:
    squares = table**2
    precision = (squares.sum(axis=0) / table.sum(axis=0).clip(1)).sum() / table.sum()
    recall = (squares.sum(axis=1) / table.sum(axis=1)).sum() / table.sum()
    return float(2 * precision * recall / (precision + recall))
