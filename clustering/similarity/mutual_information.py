"""Normalised mutual information of hue and saturation (Orfanidis et al., eq. 2)."""

import cv2
import numpy as np
from numpy.typing import NDArray

from clustering.types import Floats, Ints, Mask, Picture

BINS = 16
SIDE = 56
GREY_BELOW = 4.0  # Mean difference between a pixel's strongest and weakest channel.


class Colours:
    """The binned pixels of some chips, ready to be compared in pairs."""

    def __init__(self, chips: list[Picture]) -> None:
        small = np.array([cv2.resize(c, (SIDE, SIDE), interpolation=cv2.INTER_AREA) for c in chips])
        pixels = small.reshape(len(chips), SIDE * SIDE, 3)
        hsv = cv2.cvtColor(pixels, cv2.COLOR_RGB2HSV_FULL).astype(np.uint16) * BINS // 256
        hue, saturation, brightness = hsv.transpose(2, 0, 1)
        self._grey = np.ptp(pixels, axis=2).mean(axis=1) < GREY_BELOW
        self._codes = np.array([hue * BINS + saturation, brightness])
        self._entropies = np.array([_entropy(hue) + _entropy(saturation), _entropy(brightness)])

    def compare(self, pairs: Ints) -> tuple[Floats, Mask]:
        """Eq. 2 for (m, 2) pairs, and which of them involve a grey picture.

        Grey has neither hue nor saturation, so brightness stands in for both in those pairs.
        """
        first, second = pairs.T
        grey = self._grey[first] | self._grey[second]
        kind = grey.astype(int)
        joint = _entropy(self._codes[kind, first] * BINS**2 + self._codes[kind, second])
        separate = self._entropies[kind, first] + self._entropies[kind, second]
        unrelated = np.full(len(pairs), 0.5, np.float32)  # Also for two blank pictures: 0 / 0.
        return np.divide(separate, 2 * joint, out=unrelated, where=joint > 1e-6), grey


def _entropy(codes: NDArray[np.uint16]) -> Floats:
    """Of each row's values. Counting runs beats a histogram with 65,536 mostly empty bins."""
    ordered = np.sort(codes, axis=1)
    fresh = np.ones(codes.shape, bool)
    fresh[:, 1:] = ordered[:, 1:] != ordered[:, :-1]
    starts = np.flatnonzero(fresh)
    shares = np.diff(starts, append=codes.size).astype(np.float32) / codes.shape[1]
    firsts = np.searchsorted(starts, np.arange(len(codes)) * codes.shape[1])
    return -np.add.reduceat(shares * np.log(shares), firsts)
