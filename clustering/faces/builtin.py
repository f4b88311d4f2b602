"""The models that need no download: OpenCV's Haar cascade, and dense SIFT through a projection."""

from pathlib import Path

import cv2
import cv2.data
import numpy as np

from clustering import fitted
from clustering.faces import geometry
from clustering.faces.found import Box, FoundFace
from clustering.faces.geometry import CHIP_SIZE, Points
from clustering.types import Floats, Picture

CASCADE = Path(cv2.data.haarcascades) / "haarcascade_frontalface_alt2.xml"
SEARCH_SIDE = 640
SMALLEST_FACE = 24
MARGIN = 24  # The cascade's window must fit around a face that fills the frame.
MIN_VOTES, FIRM_VOTES = 4, 12

GREY_SIZE = 64
GRID = [cv2.KeyPoint(x, y, 3.6, 0) for y in range(9, 60, 9) for x in range(9, 60, 9)]


class BuiltinModels:
    name = "builtin"

    def __init__(self) -> None:
        self._cascade = cv2.CascadeClassifier(str(CASCADE))
        self._projection = np.load(fitted.PROJECTION_FILE).astype(np.float32)

    def find(self, picture: Picture) -> list[FoundFace]:
        faces = []
        for centre, size, votes in self._detect(picture, SEARCH_SIDE):
            box = geometry.to_fractions(centre, np.full(2, size), picture)
            faces.append(self._face(picture, box, centre, size, votes))
        return sorted(faces, key=lambda face: face.box)

    def describe(self, picture: Picture, box: Box) -> FoundFace:
        centre, extent = geometry.to_pixels(box, picture)
        size = float(extent.max())
        # The description is sensitive to framing, so let the cascade frame the face if it can.
        transform = geometry.centred(centre, 80 / size, 0, 128)
        crop = geometry.warp(picture, transform, 128, extend=True)
        for middle, side, votes in self._detect(crop, 128):
            if np.abs(middle - 64).max() < 24 and side > 40:
                middle = geometry.apply(geometry.invert(transform), middle)
                return self._face(picture, box, middle, side * size / 80, votes)
        return self._face(picture, box, centre, size, 0)

    def _detect(self, picture: Picture, longest: int) -> list[tuple[Points, float, int]]:
        """The centre, size and votes of each face, best first."""
        side = min(longest, max(picture.shape[:2]))
        grey = cv2.cvtColor(geometry.resize(picture, side), cv2.COLOR_RGB2GRAY)
        grey = np.pad(grey, MARGIN, mode="edge")
        smallest = SMALLEST_FACE, SMALLEST_FACE
        boxes, votes = self._cascade.detectMultiScale2(grey, 1.1, MIN_VOTES, minSize=smallest)
        order = np.argsort(np.negative(votes), kind="stable")
        ranked = np.reshape(boxes, (-1, 4))[order] - [MARGIN, MARGIN, 0, 0]
        starts, extents = np.hsplit(ranked * (max(picture.shape[:2]) / side), 2)
        centres = starts + extents / 2
        inside = ((centres > 0) & (centres < picture.shape[1::-1])).all(axis=1)
        return [
            (centres[index], float(extents[index, 0]), int(votes[order[index]]))
            for index in geometry.distinct(centres, extents)
            if inside[index]
        ]

    def _face(
        self, picture: Picture, box: Box, centre: Points, size: float, votes: int
    ) -> FoundFace:
        transform = geometry.centred(centre, CHIP_SIZE / size, 0, CHIP_SIZE)
        chip = geometry.warp(picture, transform, CHIP_SIZE, extend=True)
        vector = project(dense_sift(chip), self._projection)
        quality = min(votes / FIRM_VOTES, 1) * float(np.interp(size, [12, 64], [0, 1]))
        return FoundFace(box, quality, vector / np.linalg.norm(vector), geometry.encode_chip(chip))


def project(features: Floats, projection: Floats) -> Floats:
    """The last row of the projection is its offset."""
    return features @ projection[:-1] + projection[-1]


def dense_sift(chip: Picture) -> Floats:
    """Root-SIFT on a grid, added to that of the mirror image to damp pose and side light."""
    grey = cv2.cvtColor(geometry.resize(chip, GREY_SIZE), cv2.COLOR_RGB2GRAY)
    sift = cv2.SIFT.create()
    total = np.zeros((len(GRID), 128), np.float32)
    for view in (grey, cv2.flip(grey, 1)):
        descriptors = sift.compute(view, GRID)[1]
        total += np.sqrt(descriptors / np.maximum(descriptors.sum(axis=1, keepdims=True), 1))
    return total.ravel()
