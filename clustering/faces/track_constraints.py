"""What the tracks of one video tell the clustering, and how much they may weigh in it."""

from collections.abc import Iterator, Sequence

import numpy as np

from clustering import space
from clustering.types import Floats

MOST_ALIKE = 3
"""The tracks of one person in one video that count in full: about as many as an outing's photos."""
ALIKE_ODDS = 3
REPEAT_QUALITY = 0.25
"""Poor enough that such a track may join a group, but neither founds nor shapes one."""


def sharing_frames(spans: Sequence[tuple[float, float]]) -> Iterator[list[int]]:
    """The largest sets of two or more spans that all overlap. A span includes both its ends."""
    present: list[int] = []
    for index in sorted(range(len(spans)), key=spans.__getitem__):
        staying = [other for other in present if spans[other][1] >= spans[index][0]]
        if len(staying) < len(present) > 1:
            yield present
        present = [*staying, index]
    if len(present) > 1:
        yield present


def weigh(vectors: Floats, quality: Floats, model: str) -> Floats:
    """`quality`, lowered for each track that only repeats better ones of the same video."""
    points = space.embed(vectors, model)
    counted = np.zeros(len(points), bool)
    for row in np.argsort(-quality, kind="stable"):
        alike = space.pair_odds(points[counted] @ points[row], model) > ALIKE_ODDS
        counted[row] = np.count_nonzero(alike) < MOST_ALIKE
    return np.where(counted, quality, np.minimum(quality, REPEAT_QUALITY))
