"""Match the faces of a stereo pair's two views, so that each person counts once."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from clustering.faces.found import FaceModels, FoundFace
from clustering.faces.likeness import assign, likeness, pooled_vector
from clustering.types import Picture

# The lenses stand side by side, so a face moves sideways between the views and keeps its size.
MOST_RISE = 0.35  # In face heights.
MOST_DISPARITY = 0.2  # In picture widths.
MOST_GROWTH = 1.4
LEAST_ODDS = 0


def find_in_views(views: Sequence[Picture], models: FaceModels) -> list[FoundFace]:
    """The faces of the first view. With a second, each is described by both."""
    faces = models.find(views[0])
    if faces and len(views) > 1:
        others = models.find(views[1])
        for mine, theirs in match_views(faces, others, models.name):
            faces[mine] = replace(faces[mine], vector=pooled_vector([faces[mine], others[theirs]]))
    return faces


def match_views(
    left: Sequence[FoundFace], right: Sequence[FoundFace], model: str
) -> list[tuple[int, int]]:
    """Which face of one view is which of the other, by index, one to one."""
    if not left or not right:
        return []
    here, there = np.array([f.box for f in left])[:, None], np.array([f.box for f in right])[None]
    shift = np.abs(here[..., :2] - there[..., :2] + (here[..., 2:] - there[..., 2:]) / 2)
    possible = (
        (shift[..., 0] <= MOST_DISPARITY)
        & (shift[..., 1] <= MOST_RISE * here[..., 3])
        & (here[..., 3] <= MOST_GROWTH * there[..., 3])
        & (there[..., 3] <= MOST_GROWTH * here[..., 3])
    )
    odds = likeness([f.vector for f in left], [f.vector for f in right], model)
    return assign(np.where(possible, odds - LEAST_ODDS, 0))
