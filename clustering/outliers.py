"""Set aside the faces that resemble nobody, and place them last (Chu et al., eq. 10 and 14)."""

import numpy as np

from clustering.partition import Partition
from clustering.types import Floats, Ints, Mask


def select(log_ratios: Floats, threshold: float) -> Mask:
    """Eq. 10: true for each row whose ratios to the other faces are all below the threshold."""
    return log_ratios.max(axis=1, initial=-np.inf) < threshold


def assign(
    partition: Partition, outliers: Ints, groups: Ints, scores: Floats, floor: float
) -> None:
    """Eq. 14: each outlier joins the best group that will have it, if that scores above `floor`.

    `groups` (a face of each) and `scores` have a row for each outlier. An outlier that is already
    with a group stays there: it must not bridge two.
    """
    placed = {partition.find(face) for face in np.unique(groups).tolist()}
    rows, columns = np.nonzero(scores > floor)
    order = np.argsort(-scores[rows, columns], kind="stable")
    offers = np.column_stack([outliers[rows], groups[rows, columns]])[order]
    for outlier, group in offers.tolist():
        if partition.find(outlier) not in placed and partition.join(group, outlier):
            placed.add(partition.find(group))
