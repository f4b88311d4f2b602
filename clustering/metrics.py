"""How well groups match the true people."""

import numpy as np
from numpy.typing import ArrayLike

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
    group = separate_loose(np.asarray(groups, np.int64))
    if len(person) != len(group):
        raise ValueError(f"There are {len(person)} true labels for {len(group)} faces.")
    if not len(person):
        names = "bcubed_f", "bcubed_precision", "bcubed_recall", "f_measure", "accuracy"
        return {**dict.fromkeys(names, 1.0), "groups": 0}

    (row, column), shared = np.unique([person, group], axis=1, return_counts=True)
    person_size, group_size = np.bincount(person), np.bincount(group)
    precisions, recalls = shared / group_size[column], shared / person_size[row]
    precision = float(np.average(precisions, weights=shared))
    recall = float(np.average(recalls, weights=shared))
    best_f, purity = np.zeros(len(person_size)), np.zeros(len(group_size))
    np.maximum.at(best_f, row, 2 * precisions * recalls / (precisions + recalls))
    np.maximum.at(purity, column, precisions)
    return {
        "bcubed_f": 2 * precision * recall / (precision + recall),
        "bcubed_precision": precision,
        "bcubed_recall": recall,
        "f_measure": float(np.average(best_f, weights=person_size)),
        "accuracy": float(purity.mean()),
        "groups": len(group_size),
    }


def separate_loose(groups: Ints) -> Ints:
    """Labels 0, 1, 2… in which every loose face has a label of its own."""
    own = groups.max(initial=0) + 1 + np.arange(len(groups))
    return np.unique(np.where(groups == NOBODY, own, groups), return_inverse=True)[1]
