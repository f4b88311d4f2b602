"""Whether a changed file still shows the same picture, and where its parts have moved to."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PIL import Image

from photoapp.formats.decode import turn
from photoapp.formats.geometry import INVERSE, WHOLE_PICTURE, Box, swaps_sides

SKETCH_SIDE = 16
ALIKE = 0.9
"""The least correlation of two sketches' edges. Changes of tone and colour hardly lower it."""
FEATURE_SIDE = 480
LEAST_MATCHES = 12
ALIKE_ALIGNED = 0.7
"""The same for the part that two pictures share, once their features have aligned them."""


@dataclass(frozen=True)
class Difference:
    move: Callable[[Box], Box]
    """From a box on the old picture to the same thing on the new."""
    turned: bool


UNMOVED = Difference(lambda box: box, turned=False)


def sketch(image: Image.Image) -> bytes:
    return image.resize((SKETCH_SIDE, SKETCH_SIDE), Image.Resampling.BOX).convert("L").tobytes()


def compare_whole(old_sketch: bytes, old_aspect: float, image: Image.Image) -> Difference | None:
    """Finds a picture that was retagged, resized, retouched, turned or mirrored."""
    new_sketch = sketch(image)
    if new_sketch == old_sketch:
        return UNMOVED
    if not old_sketch:
        return None
    old, new = (Image.frombytes("L", (SKETCH_SIDE,) * 2, data) for data in (old_sketch, new_sketch))
    tallness = image.height / image.width
    scores = {
        orientation: _correlation(turn(old, orientation), new)
        for orientation in INVERSE
        if 0.97 < old_aspect ** (-1 if swaps_sides(orientation) else 1) * tallness < 1.03
    }
    best = max(scores, key=scores.__getitem__, default=1)
    if scores.get(best, 0) < ALIKE:
        return None
    return Difference(lambda box: box.turned(best), turned=best != 1)


def compare_parts(old: Image.Image, new: Image.Image) -> Difference | None:
    """Finds a picture that was cropped, straightened or partly painted over, by SIFT features."""
    import cv2  # Kept out of the web process.

    old, new = _for_features(old), _for_features(new)
    (old_points, old_features), (new_points, new_features) = (
        cv2.SIFT.create(contrastThreshold=0.02).detectAndCompute(np.asarray(image), None)
        for image in (old, new)
    )
    if min(len(old_points), len(new_points)) < LEAST_MATCHES:
        return None
    nearest = cv2.BFMatcher().knnMatch(old_features, new_features, k=2)
    matches = [best for best, second in nearest if best.distance < 0.8 * second.distance]
    if len(matches) < LEAST_MATCHES:
        return None
    matrix, inliers = cv2.estimateAffinePartial2D(
        np.array([old_points[match.queryIdx].pt for match in matches]),
        np.array([new_points[match.trainIdx].pt for match in matches]),
    )
    if matrix is None or inliers.sum() < LEAST_MATCHES:
        return None
    aligned = Image.fromarray(cv2.warpAffine(np.asarray(old), matrix, new.size))
    affine = matrix.astype(float)

    def move(box: Box) -> Box:
        centre = np.array([box.x + box.w / 2, box.y + box.h / 2]) * old.size
        x, y = (affine[:, :2] @ centre + affine[:, 2]) / new.size
        w, h = np.abs(affine[:, :2]) @ (np.array([box.w, box.h]) * old.size) / new.size
        return Box(x - w / 2, y - h / 2, w, h)

    x, y, w, h = move(WHOLE_PICTURE).intersection(WHOLE_PICTURE)
    # Well inside, because straightening leaves blank corners.
    shared = np.array([x + w / 8, y + h / 8, x + w * 7 / 8, y + h * 7 / 8]) * (new.size * 2)
    size, box = (2 * SKETCH_SIDE,) * 2, tuple(shared.tolist())
    parts = (image.resize(size, Image.Resampling.BOX, box) for image in (aligned, new))
    if _correlation(*parts) < ALIKE_ALIGNED:
        return None
    return Difference(move, turned=bool(matrix[0, 0] < abs(matrix[0, 1])))


def _for_features(image: Image.Image) -> Image.Image:
    scale = FEATURE_SIDE / max(image.size)
    return image.convert("L").resize([max(round(side * scale), 1) for side in image.size])


def _correlation(first: Image.Image, second: Image.Image) -> float:
    """Of the edges: two different portraits share their broad light and shade."""
    one, other = (
        np.concatenate([np.diff(np.asarray(image, float), axis=axis).ravel() for axis in (0, 1)])
        for image in (first, second)
    )
    return float(one @ other / max(np.linalg.norm(one) * np.linalg.norm(other), 1))
