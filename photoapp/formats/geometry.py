"""Boxes on a picture, and the eight EXIF orientations that turn them."""

from collections.abc import Sequence
from typing import NamedTuple

# The orientation that undoes each; the mirrored ones and the half turn undo themselves.
INVERSE = {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 8, 7: 7, 8: 6}
# The orientation that makes none, one, two or three quarter turns clockwise.
CLOCKWISE = (1, 6, 3, 8)
# How a stereo video's frame holds its two views.
SIDES, STACKED = "sides", "stacked"


def swaps_sides(orientation: int) -> bool:
    return orientation >= 5


class Box(NamedTuple):
    """The top left corner and the size, as fractions of the picture."""

    x: float
    y: float
    w: float
    h: float

    def turned(self, orientation: int) -> "Box":
        """Where the box lies once its picture has been shown with this EXIF orientation."""
        x, y, w, h = (self.y, self.x, self.h, self.w) if swaps_sides(orientation) else self
        if orientation in (2, 3, 6, 7):
            x = 1 - x - w
        if orientation in (3, 4, 7, 8):
            y = 1 - y - h
        return Box(x, y, w, h)

    def intersection(self, other: "Box") -> "Box":
        left, top = max(self.x, other.x), max(self.y, other.y)
        right = min(self.x + self.w, other.x + other.w)
        bottom = min(self.y + self.h, other.y + other.h)
        return Box(left, top, max(right - left, 0), max(bottom - top, 0))

    @property
    def area(self) -> float:
        return self.w * self.h

    @property
    def is_in_frame(self) -> bool:
        return self.intersection(WHOLE_PICTURE).area > self.area / 2

    def overlap(self, other: "Box") -> float:
        """Intersection over union, or 0 unless the larger box holds the smaller one's centre.

        Programs frame one face anywhere from eyes-to-mouth to the whole head, so a low ratio
        still means the same face when the centres agree.
        """
        small, large = sorted((self, other), key=lambda box: box.area)
        shared = small.intersection(large).area
        centred = (
            large.x < small.x + small.w / 2 < large.x + large.w
            and large.y < small.y + small.h / 2 < large.y + large.h
        )
        return shared / (small.area + large.area - shared) if centred else 0


WHOLE_PICTURE = Box(0, 0, 1, 1)
SAME_FACE = 0.15  # The least overlap at which two boxes frame one face.


def pair_up(first: Sequence[Box], second: Sequence[Box]) -> dict[int, int]:
    """Which box of `second` frames the same face as which of `first`, by index, one to one."""
    overlaps = [
        (overlap, i, j)
        for i, one in enumerate(first)
        for j, other in enumerate(second)
        if (overlap := one.overlap(other)) >= SAME_FACE
    ]
    pairs: dict[int, int] = {}
    for _, i, j in sorted(overlaps, reverse=True):
        if i not in pairs and j not in pairs.values():
            pairs[i] = j
    return pairs
