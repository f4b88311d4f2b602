"""The default models: YuNet finds faces and SFace (Zhong and colleagues) describes them."""

from pathlib import Path

import cv2
import numpy as np

from clustering.faces import geometry
from clustering.faces.clarity import clarity
from clustering.faces.found import Bounds, FoundFace
from clustering.faces.geometry import CHIP_SIZE, Transform
from clustering.faces.search import CERTAIN, find_faces, look
from clustering.faces.yunet import Detection, YuNet
from clustering.types import Floats, Picture

SMALL_FACE, LARGE_FACE = 12, 64
LEAST_QUALITY = 0.01
"""Zero is kept for faces whose vectors say nothing."""

# Where SFace expects the five landmarks in its 112 px input.
TEMPLATE = np.array(
    [
        [38.2946, 51.6963],
        [73.5318, 51.5014],
        [56.0252, 71.7366],
        [41.5493, 92.3655],
        [70.7299, 92.2041],
    ]
)


class SFaceModels:
    def __init__(self, name: str, detector: Path, describer: Path) -> None:
        self.name = name
        self._detector = YuNet(detector)
        # OpenCV runs this network twice as fast as onnxruntime does; for YuNet it is the reverse.
        self._describer = cv2.dnn.readNetFromONNX(str(describer))

    def find(self, picture: Picture) -> list[FoundFace]:
        faces = [
            self._aligned(picture, geometry.to_fractions(face.centre, face.extent, picture), face)
            for face in find_faces(self._detector, picture)
        ]
        return sorted(faces, key=lambda face: face.box)

    def describe(self, picture: Picture, box: Bounds) -> FoundFace:
        centre, extent = geometry.to_pixels(box, picture)
        size = float(extent.max())
        best = None
        for tilt in (0, np.pi / 2, -np.pi / 2, np.pi):
            rough = look(self._detector, picture, centre, size, tilt)
            face = rough and look(self._detector, picture, rough.centre, rough.size, rough.tilt)
            if face and (best is None or face.score > best.score):
                best = face
            if best and best.score >= CERTAIN:
                break
        if best:
            return self._aligned(picture, box, best)
        return self._face(picture, box, geometry.centred(centre, CHIP_SIZE / size, 0, CHIP_SIZE), 0)

    def _aligned(self, picture: Picture, box: Bounds, face: Detection) -> FoundFace:
        transform = geometry.fit_similarity(face.landmarks, TEMPLATE)
        return self._face(picture, box, transform, _quality(face, transform))

    def _face(
        self, picture: Picture, box: Bounds, transform: Transform, quality: float
    ) -> FoundFace:
        chip = geometry.warp(picture, transform, CHIP_SIZE)
        raw = self.raw_vector(chip)
        vector = raw / np.linalg.norm(raw)
        return FoundFace(box, quality * clarity(raw), vector, geometry.encode_chip(chip))

    def raw_vector(self, chip: Picture) -> Floats:
        self._describer.setInput(cv2.dnn.blobFromImage(chip))
        return np.array(self._describer.forward()[0], np.float32)


def _quality(face: Detection, transform: Transform) -> float:
    """Falls for faces that are tiny, in profile, or too blurred or hidden to detect firmly."""
    left_eye, right_eye = geometry.apply(transform, face.landmarks[:2])
    large = np.interp(face.size, [SMALL_FACE, LARGE_FACE], [0, 1])
    frontal = np.interp(np.linalg.norm(right_eye - left_eye), [12, 30], [0, 1])
    firm = np.interp(face.score, [0.6, 0.92], [0, 1])
    return max(float(large * frontal * firm), LEAST_QUALITY)
