"""What every set of face models offers."""

from dataclasses import dataclass
from typing import Protocol

from clustering.types import Floats, Picture

Bounds = tuple[float, float, float, float]
"""x, y, width and height as fractions of the picture, clipped to it."""


def off_centre(box: Bounds) -> float:
    """The squared distance from the picture's centre. A label belongs to the most central face."""
    x, y, width, height = box
    return (x + width / 2 - 0.5) ** 2 + (y + height / 2 - 0.5) ** 2


@dataclass(frozen=True)
class FoundFace:
    """One face: where it is, how far it can be trusted (0 to 1), its unit vector and its crop."""

    box: Bounds
    quality: float
    vector: Floats
    chip: bytes


class FaceModels(Protocol):
    """A detector and a describer. Pictures are upright (height, width, 3) RGB arrays."""

    name: str

    def find(self, picture: Picture) -> list[FoundFace]:
        """Every face in the picture, from left to right."""

    def describe(self, picture: Picture, box: Bounds) -> FoundFace:
        """Whatever is in a box that somebody else chose. Quality is low if it is not a face."""
