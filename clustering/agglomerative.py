"""Bottom-up merging under constraints (Chu et al., eq. 11), for any way of linking groups."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from clustering.partition import Partition
from clustering.types import Ints, Mask, Progress

STAGE = "Grouping faces"


class Linkage(Protocol):
    """Scores pairs of pieces. A piece is a set of faces, known by the row of one of them."""

    def propose(self, floor: float) -> Ints:
        """Pairs of (piece to keep, piece it absorbs) scoring above `floor`, best first."""

    def settle(self, pairs: Ints, accepted: Mask) -> None:
        """Merge the accepted proposals and never make the others again."""


def agglomerate(
    linkage: Linkage,
    partition: Partition,
    floor: float,
    progress: Progress,
    *,
    until: int = 0,
    enough: Callable[[], bool] = lambda: False,
) -> None:
    """Merge until nothing scores above `floor`, only `until` groups are left, or it is `enough`.

    Pieces are about looks and the partition is about identity. Faces that an answer made one
    person stay separate pieces until they look alike, so each draws in its own lookalikes and
    the answer spreads to them.
    """
    total = partition.count
    while partition.count > until and not enough() and len(pairs := linkage.propose(floor)):
        accepted = np.zeros(len(pairs), bool)
        for index, (kept, absorbed) in enumerate(pairs.tolist()):
            if index % 50_000 == 0:
                progress(STAGE, total - partition.count, total)
            if partition.count <= until:
                break
            accepted[index] = partition.join(kept, absorbed)
        linkage.settle(pairs, accepted)
