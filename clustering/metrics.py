"""How well groups match the true people."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clustering.types import NOBODY, Ints


def score(truth: ArrayLike, groups: ArrayLike) -> dict[str, float]:
    """Compare two labellings of the same faces. A face in group -1 is a group of one.

    - `bcubed_precision` and `bcubed_recall` are the share of a face's group that is its person
      and of its person that is in its group, averaged over faces.
    - `bcubed_f` is their harmonic mean.
    - `f_measure` is that of Orfanidis et al.: each person's best F over the groups, by size.
    - `accuracy` is that of Chu et al.: the groups' mean purity. Singletons inflate it.
    - `groups` is their number.
    """
    person = np.unique(np.asarray(truth), return_inverse=True)[1]
    group = _separate_loose(np.asarray(groups, np.int64))
    if len(person) != len(group):
        raise ValueError(f"There are {len(person)} true labels for {len(group)} faces.")
    if not len(person):
        names = "bcubed_f", "bcubed_precision", "bcubed_recall", "f_measure", "accuracy"
        return {**dict.fromkeys(names, 1.0), "groups": 0}

    precisions, recalls = bcubed(person, group)
    precision, recall = float(precisions.mean()), float(recalls.mean())
    best_f, purity = np.zeros(person.max() + 1), np.zeros(group.max() + 1)
    np.maximum.at(best_f, person, 2 * precisions * recalls / (precisions + recalls))
    np.maximum.at(purity, group, precisions)
    return {
        "bcubed_f": 2 * precision * recall / (precision + recall),
        "bcubed_precision": precision,
        "bcubed_recall": recall,
        "f_measure": float(best_f[person].mean()),
        "accuracy": float(purity.mean()),
        "groups": len(purity),
    }


def bcubed(truth: ArrayLike, groups: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The precision and the recall of each face."""
    person = np.unique(np.asarray(truth), return_inverse=True)[1]
    group = _separate_loose(np.asarray(groups, np.int64))
    pairs = person * len(group) + group
    _, cell, shared = np.unique(pairs, return_inverse=True, return_counts=True)
    return shared[cell] / np.bincount(group)[group], shared[cell] / np.bincount(person)[person]


def _separate_loose(groups: Ints) -> Ints:
    """Labels 0, 1, 2… in which every loose face has a label of its own."""
    own = groups.max(initial=0) + 1 + np.arange(len(groups))
    return np.unique(np.where(groups == NOBODY, own, groups), return_inverse=True)[1]
