"""Find where a video cuts, and choose the frames that are worth searching for faces."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import Protocol

import numpy as np

from clustering.types import Picture

GLANCE_SECONDS = 0.09  # Between frames that are compared to find cuts.
LOOK_SECONDS = 0.75  # Between frames that are searched for faces.
SHORTEST_SHOT = 0.25  # Strobe lights must not have every frame searched.

# Change is the mean difference of two miniatures over their contrast. Unrelated ones reach 1.1.
LEAST_CUT = 0.5
CUT_OVER_MOTION = 2
LEAST_CONTRAST = 8  # Out of 255. In a blank frame, noise is no cut.
MOTION_MEMORY = 5


class Frame(Protocol):
    """Pixels are asked for, not given, because most frames are never converted."""

    @property
    def seconds(self) -> float: ...

    def miniature(self) -> Picture:
        """The frame in a few hundred pixels, always as many."""

    def views(self) -> Sequence[Picture]:
        """The upright picture or, of a stereo video, the view that is shown and then the other."""


@dataclass(frozen=True)
class Look:
    """A frame to search. It stands for the time from `seconds` to `until`, just before the next."""

    seconds: float
    until: float
    after_cut: bool
    views: Sequence[Picture]


def choose_looks(frames: Iterable[Frame]) -> Iterator[Look]:
    """The first frame of each shot, then frames at a steady pace. Times must not fall."""
    cuts = CutFinder()
    look: Look | None = None
    glanced = shot_began = until = -np.inf
    for frame in frames:
        if frame.seconds - glanced >= GLANCE_SECONDS:
            glanced = frame.seconds
            cut = cuts.is_cut(frame.miniature()) and glanced - shot_began >= SHORTEST_SHOT
            if cut:
                shot_began = glanced
            if look is None or cut or glanced - look.seconds >= LOOK_SECONDS:
                if look:
                    yield replace(look, until=until)
                look = Look(glanced, glanced, cut, frame.views())
            until = glanced + GLANCE_SECONDS / 2
    if look:
        yield replace(look, until=until)


class CutFinder:
    """A cut is a change that is large, and far larger than those just before it."""

    def __init__(self) -> None:
        self._last: Picture | None = None
        self._changes: deque[float] = deque(maxlen=MOTION_MEMORY)

    def is_cut(self, miniature: Picture) -> bool:
        last, self._last = self._last, miniature
        if last is None:
            return True
        difference = miniature.astype(np.float32) - last
        # Cameras adjust their exposure in steps, which brighten the whole frame alike.
        contrast = max((miniature.std() + last.std()) / 2, LEAST_CONTRAST)
        change = float(np.abs(difference - difference.mean()).mean() / contrast)
        motion = median(self._changes) if self._changes else 0
        self._changes.append(change)
        return change > max(LEAST_CUT, CUT_OVER_MOTION * motion)
