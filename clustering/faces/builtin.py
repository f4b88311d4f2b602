"""The models that need no download: OpenCV's Haar cascade, and dense SIFT through a projection."""

from pathlib import Path
from typing import NamedTuple

import cv2
import cv2.data
import numpy as np

from clustering import fitted
from clustering.faces import geometry
from clustering.faces.dense_sift import dense_sift, light_balance
from clustering.faces.found import Bounds, FoundFace
from clustering.faces.geometry import CHIP_SIZE, Points
from clustering.types import Floats, Picture

CASCADE = Path(cv2.data.haarcascades) / "haarcascade_frontalface_alt2.xml"
SEARCH_SIDE, SIDEWAYS_SIDE, CROWD_SIDE = 640, 320, 1024
CROWD_FACE = 40  # Faces this small in the first pass suggest that smaller ones were missed.
LOOK_SIZE, LOOK_FACE = 128, 80
SMALLEST_FACE = 24
MARGIN = 24  # The cascade's window must fit around a face that fills the frame.
MIN_VOTES, FIRM_VOTES = 4, 12

HALF_DARK, WELL_LIT = 0.2, 0.55
"""Values of `light_balance`. Strangers in the same hard light look alike, so quality falls."""
HALF_DARK_QUALITY = 0.25  # Low enough that such a face may join a group but not found one.


class Hit(NamedTuple):
    """A face in pixels, the quarter turns that set it upright, and the windows that agreed."""

    centre: Points
    size: float
    turns: int
    votes: int


class BuiltinModels:
    def __init__(self, name: str) -> None:
        self.name = name
        self._cascade = cv2.CascadeClassifier(str(CASCADE))
        self._projection = np.load(fitted.PROJECTION_FILE).astype(np.float32)

    def find(self, picture: Picture) -> list[FoundFace]:
        hits = self._detect(picture, SEARCH_SIDE, 0)
        if _most_votes(hits) < FIRM_VOTES:
            glimpses = {n: _most_votes(self._detect(picture, SIDEWAYS_SIDE, n)) for n in (1, 3)}
            turns = max(glimpses, key=glimpses.__getitem__)
            if glimpses[turns] >= FIRM_VOTES:
                hits = self._detect(picture, SEARCH_SIDE, turns)
        tiny = CROWD_FACE * max(picture.shape[:2]) / SEARCH_SIDE
        if max(picture.shape[:2]) > SEARCH_SIDE and any(hit.size < tiny for hit in hits):
            hits = self._detect(picture, CROWD_SIDE, hits[0].turns)
        boxes = [geometry.to_fractions(hit.centre, np.full(2, hit.size), picture) for hit in hits]
        faces = [self._face(picture, box, hit) for box, hit in zip(boxes, hits, strict=True)]
        return sorted(faces, key=lambda face: face.box)

    def describe(self, picture: Picture, box: Bounds) -> FoundFace:
        centre, extent = geometry.to_pixels(box, picture)
        size = float(extent.max())
        # The description is sensitive to framing, so let the cascade frame the face if it can.
        transform = geometry.centred(centre, LOOK_FACE / size, 0, LOOK_SIZE)
        crop = geometry.warp(picture, transform, LOOK_SIZE, extend=True)
        hits = [
            hit._replace(
                centre=geometry.apply(geometry.invert(transform), hit.centre),
                size=hit.size * size / LOOK_FACE,
            )
            for turns in (0, 1, 3)
            for hit in self._detect(crop, LOOK_SIZE, turns)
            if np.abs(hit.centre - LOOK_SIZE / 2).max() < 0.3 * LOOK_FACE
            and hit.size > 0.5 * LOOK_FACE
        ]
        best = max(hits, key=lambda hit: hit.votes, default=Hit(centre, size, 0, 0))
        return self._face(picture, box, best)

    def _detect(self, picture: Picture, longest: int, turns: int) -> list[Hit]:
        """One pass, after quarter turns to the left."""
        small = geometry.resize(picture, min(longest, max(picture.shape[:2])))
        view = np.rot90(np.asarray(cv2.cvtColor(small, cv2.COLOR_RGB2GRAY), np.uint8), turns)
        boxes, votes = self._cascade.detectMultiScale2(
            np.pad(view, MARGIN, mode="edge"), 1.1, MIN_VOTES, minSize=(SMALLEST_FACE,) * 2
        )
        order = np.argsort(np.negative(votes), kind="stable")
        starts, extents = np.hsplit(np.reshape(boxes, (-1, 4))[order], 2)
        back = geometry.unturn(view, picture, turns)
        centres = geometry.apply(back, starts + extents / 2 - MARGIN)
        extents = extents * geometry.scale_of(back)
        inside = (centres > 0) & (centres < picture.shape[1::-1])
        return [
            Hit(centres[index], float(extents[index, 0]), turns, int(votes[order[index]]))
            for index in geometry.distinct(centres, extents)
            if inside[index].all()
        ]

    def _face(self, picture: Picture, box: Bounds, hit: Hit) -> FoundFace:
        tilt = hit.turns * np.pi / 2
        transform = geometry.centred(hit.centre, CHIP_SIZE / hit.size, tilt, CHIP_SIZE)
        chip = geometry.warp(picture, transform, CHIP_SIZE, extend=True)
        vector = project(dense_sift(chip), self._projection)
        firm = min(hit.votes / FIRM_VOTES, 1)
        large = np.interp(hit.size, [12, 64], [0, 1])
        lit = np.interp(light_balance(chip), [HALF_DARK, WELL_LIT], [HALF_DARK_QUALITY, 1])
        quality = float(firm * large * lit)
        return FoundFace(box, quality, vector / np.linalg.norm(vector), geometry.encode_chip(chip))


def _most_votes(hits: list[Hit]) -> int:
    return max((hit.votes for hit in hits), default=0)


def project(features: Floats, projection: Floats) -> Floats:
    """The last row of the projection is its offset."""
    return features @ projection[:-1] + projection[-1]
