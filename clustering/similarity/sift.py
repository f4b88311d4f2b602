"""SIFT matches between two faces, summed in three bands (Chu et al., sections 3 and 4.1)."""

from collections.abc import Iterable

import cv2
import numpy as np

from clustering.calibration import normalise
from clustering.faces.dense_sift import SHADE_FLOOR
from clustering.faces.geometry import CHIP_SIZE
from clustering.similarity.spilling import gathered
from clustering.types import Floats, Ints, Picture

MOST_KEYPOINTS = 128
CONTRAST = 0.005  # An eighth of the usual: skin is smooth.
RATIO = 0.85
FARTHEST_SHIFT = CHIP_SIZE / 8  # Chips are aligned, so an eye cannot match a mouth.
BAND_EDGES = np.array([3, 5]) / 8 * CHIP_SIZE
BANDS = 3
COUNT_WEIGHT = 10.0

NOISE_BLUR, SHADING_BLUR, CONTRAST_BLUR = 0.7, 1.6, 12.0  # In pixels.
LEVELS = 512  # Steps in a stored descriptor's unit of length. No one value reaches a half.
RECORD = np.dtype(
    [("descriptors", "u1", (MOST_KEYPOINTS, 128)), ("places", "f4", (MOST_KEYPOINTS, 2))]
)


class Keypoints:
    """The keypoints of some chips, ready to be matched in pairs."""

    def __init__(self, chips: Iterable[Picture]) -> None:
        sift = cv2.SIFT.create(contrastThreshold=CONTRAST)
        records = gathered((_describe(sift, evenly_lit(chip)) for chip in chips), RECORD)
        self._descriptors, self._places = records["descriptors"], records["places"]

    def band_sums(self, pairs: Ints) -> Floats:
        """Eq. 1 for (m, 2) pairs: (m, 3, 129), from the top band down.

        Each is the sum of the band's matched descriptors, clipped at 1, then a term that grows
        with the number of matches. A band without a match is all zeros.
        """
        pair, here, there = self._matches(pairs)
        first, second = pairs[pair].T
        height = (self._places[first, here, 1] + self._places[second, there, 1]) / 2
        matched = (self._unit(first, here) + self._unit(second, there)) / 2
        band = pair, np.searchsorted(BAND_EDGES, height)
        sums = np.zeros((len(pairs), BANDS, 129), np.float32)
        np.add.at(sums, band, np.column_stack([matched, np.ones(len(pair), np.float32)]))
        sums[..., :-1] = sums[..., :-1].clip(max=1)
        sums[..., -1] = COUNT_WEIGHT * np.sqrt(sums[..., -1])
        return sums

    def _matches(self, pairs: Ints) -> tuple[Ints, Ints, Ints]:
        """Keypoints that are each other's nearest, lie close and pass Lowe's ratio test."""
        first, second = pairs.T
        cosines = np.array([self._unit(a) @ self._unit(b).T for a, b in pairs])
        nearest = cosines.argmax(axis=2)
        pair, here = np.indices(nearest.shape).reshape(2, -1)
        there = nearest.ravel()
        best = cosines[pair, here, there]
        shift = self._places[first[pair], here] - self._places[second[pair], there]
        close = (best > 0) & (np.hypot(*shift.T) < FARTHEST_SHIFT)
        pair, here, there, best = pair[close], here[close], there[close], best[close]
        rows, columns = cosines[pair, here], cosines[pair, :, there]
        rows[np.arange(len(pair)), there] = columns[np.arange(len(pair)), here] = 0
        rival = np.maximum(rows, columns).max(axis=1)
        # Between unit vectors, the squared distance is proportional to 1 - cosine.
        good = 1 - best < RATIO**2 * (1 - rival)
        return pair[good], here[good], there[good]

    def _unit(self, *index: Ints) -> Floats:
        return normalise(self._descriptors[index].astype(np.float32))


def evenly_lit(chip: Picture) -> Picture:
    """The fine detail of a chip, in grey, at one contrast in light and shade.

    Otherwise the strongest keypoints are the lamp's, and strangers under one lamp match.
    """
    grey = _blurred(cv2.cvtColor(chip, cv2.COLOR_RGB2GRAY).astype(np.float32), NOISE_BLUR)
    # Light multiplies what the skin reflects, so in the logarithm it can be subtracted.
    levels = np.log(grey + SHADE_FLOOR * grey.mean() + 2)
    detail = levels - _blurred(levels, SHADING_BLUR)
    contrast = np.sqrt(_blurred(detail**2, CONTRAST_BLUR)) + 0.02
    return (128 + 127 * np.tanh(detail / (2 * contrast))).round().astype(np.uint8)


def _describe(sift: cv2.SIFT, grey: Picture) -> tuple[Floats, Floats]:
    """A RECORD of root-SIFT. Unused places hold zero descriptors, which are similar to nothing."""
    descriptors = np.zeros((MOST_KEYPOINTS, 128), np.float32)
    places = np.zeros((MOST_KEYPOINTS, 2), np.float32)
    # Chips are level, so each place is described once, upright.
    by_place = {point.pt: point for point in sift.detect(grey)}
    points = sorted(by_place.values(), key=lambda point: -point.response)[:MOST_KEYPOINTS]
    if points:
        for point in points:
            point.angle = 0
        descriptors[: len(points)] = normalise(np.sqrt(sift.compute(grey, points)[1]))
        places[: len(points)] = [point.pt for point in points]
    return (LEVELS * descriptors).round().clip(max=255), places


def _blurred(picture: Floats, sigma: float) -> Floats:
    return np.asarray(cv2.GaussianBlur(picture, (0, 0), sigma), np.float32)
