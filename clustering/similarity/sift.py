"""SIFT matches between two faces, summed in three bands (Chu et al., sections 3 and 4.1)."""

import cv2
import numpy as np

from clustering.calibration import normalise
from clustering.faces.geometry import CHIP_SIZE
from clustering.types import Floats, Ints, Picture, Progress, quiet

MOST_KEYPOINTS = 128
CONTRAST = 0.005  # An eighth of the usual: skin is smooth.
RATIO = 0.85
FARTHEST_SHIFT = CHIP_SIZE / 8  # Chips are aligned, so an eye cannot match a mouth.
BAND_EDGES = np.array([3, 5]) / 8 * CHIP_SIZE
BANDS = 3
COUNT_WEIGHT = 10.0


class Keypoints:
    """The keypoints of some chips, ready to be matched in pairs."""

    def __init__(self, chips: list[Picture], progress: Progress = quiet) -> None:
        sift = cv2.SIFT.create(MOST_KEYPOINTS, contrastThreshold=CONTRAST)
        # Unused places hold zero descriptors, which are similar to nothing.
        self._descriptors = np.zeros((len(chips), MOST_KEYPOINTS, 128), np.float32)
        self._places = np.zeros((len(chips), MOST_KEYPOINTS, 2), np.float32)
        for index, chip in enumerate(chips):
            progress("Finding keypoints", index, len(chips))
            grey = cv2.cvtColor(chip, cv2.COLOR_RGB2GRAY)
            points, descriptors = sift.detectAndCompute(grey, None)
            if count := min(len(points), MOST_KEYPOINTS):
                self._descriptors[index, :count] = normalise(np.sqrt(descriptors[:count]))
                self._places[index, :count] = [point.pt for point in points[:count]]

    def band_sums(self, pairs: Ints) -> Floats:
        """Eq. 1 for (m, 2) pairs: (m, 3, 129), from the top band down.

        Each is the sum of the band's matched descriptors, clipped at 1, then a term that grows
        with the number of matches. A band without a match is all zeros.
        """
        pair, here, there = self._matches(pairs)
        first, second = pairs[pair].T
        height = (self._places[first, here, 1] + self._places[second, there, 1]) / 2
        matched = (self._descriptors[first, here] + self._descriptors[second, there]) / 2
        band = pair, np.searchsorted(BAND_EDGES, height)
        sums = np.zeros((len(pairs), BANDS, 129), np.float32)
        np.add.at(sums, band, np.column_stack([matched, np.ones(len(pair), np.float32)]))
        sums[..., :-1] = sums[..., :-1].clip(max=1)
        sums[..., -1] = COUNT_WEIGHT * np.sqrt(sums[..., -1])
        return sums

    def _matches(self, pairs: Ints) -> tuple[Ints, Ints, Ints]:
        """Keypoints that are each other's nearest, lie close and pass Lowe's ratio test."""
        first, second = pairs.T
        cosines = np.array([self._descriptors[a] @ self._descriptors[b].T for a, b in pairs])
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
