"""Normalised mutual information of hue and saturation (Orfanidis et al., eq. 2)."""

from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import NDArray

from clustering.similarity.spilling import gathered
from clustering.types import Floats, Ints, Mask, Picture

BINS = 16
SIDE = 56
GREY_BELOW = 4.0  # Mean difference between a pixel's strongest and weakest channel.
RECORD = np.dtype([("grey", "?"), ("codes", "u1", (2, SIDE * SIDE)), ("entropies", "f4", 2)])
"""Codes and entropies are of hue with saturation, and then of brightness."""


class Colours:
    """The binned pixels of some chips, ready to be compared in pairs."""

    def __init__(self, chips: Iterable[Picture]) -> None:
        records = gathered(map(_describe, chips), RECORD)
        self._grey, self._codes = records["grey"], records["codes"]
        self._entropies = records["entropies"]

    def compare(self, pairs: Ints) -> tuple[Floats, Mask]:
        """Eq. 2 for (m, 2) pairs, and which of them involve a grey picture.

        Grey has neither hue nor saturation, so brightness stands in for both in those pairs.
        """
        first, second = pairs.T
        grey = self._grey[first] | self._grey[second]
        kind = grey.astype(int)
        joint = _entropy(self._codes[first, kind] * np.uint16(BINS**2) + self._codes[second, kind])
        separate = self._entropies[first, kind] + self._entropies[second, kind]
        unrelated = np.full(len(pairs), 0.5, np.float32)  # Also for two blank pictures: 0 / 0.
        return np.divide(separate, 2 * joint, out=unrelated, where=joint > 1e-6), grey


def _describe(chip: Picture) -> tuple[bool, NDArray[np.uint16], Floats]:
    pixels = cv2.resize(chip, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    hsv = cv2.cvtColor(pixels, cv2.COLOR_RGB2HSV_FULL).astype(np.uint16) * BINS // 256
    hue, saturation, brightness = channels = hsv.reshape(-1, 3).T
    of_hue, of_saturation, of_brightness = _entropy(channels)
    return (
        bool(np.ptp(pixels, axis=2).mean() < GREY_BELOW),
        np.array([hue * BINS + saturation, brightness]),
        np.array([of_hue + of_saturation, of_brightness]),
    )


def _entropy(codes: NDArray[np.uint16]) -> Floats:
    """Of each row's values. Counting runs beats a histogram with 65,536 mostly empty bins."""
    ordered = np.sort(codes, axis=1)
    fresh = np.ones(codes.shape, bool)
    fresh[:, 1:] = ordered[:, 1:] != ordered[:, :-1]
    starts = np.flatnonzero(fresh)
    shares = np.diff(starts, append=codes.size).astype(np.float32) / codes.shape[1]
    firsts = np.searchsorted(starts, np.arange(len(codes)) * codes.shape[1])
    return -np.add.reduceat(shares * np.log(shares), firsts)
