"""When a photo was taken, judged by the people in it: `ages`, run backwards."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from clustering import ages
from clustering.ages import OFFSETS, PHOTO_ERROR, YEARS, look_of
from clustering.calibration import Calibration
from clustering.types import Floats

AGES = np.arange(0, 100, dtype=np.float32)
FEWEST_DATED = 2
SHARPNESS, NEARNESS, ELSEWHEN = 15, 0.2, 0.02
"""How a face is drawn to the years of the dated faces that it resembles most."""
ITSELF = 0.99
"""A face whose own date is in doubt must not vouch for it."""
MISPLACED = 0.02
"""The chance that a face is in the wrong group, and says nothing."""
HELD = 0.75
CONTRADICTION = 1.2
"""A look this far from the one that its date implies is about three deviations off."""


@dataclass(frozen=True)
class Estimate:
    """Whole years. The interval leaves out at most 1 - HELD of the chances."""

    first: int
    likeliest: int
    last: int


class Life:
    """One person, from the raw `vectors` of their dated faces and perhaps a known birth."""

    def __init__(
        self, vectors: Floats, years: Floats, born: float | None, calibration: Calibration
    ) -> None:
        self._calibration, self._years = calibration, years
        self._points = calibration.embed(vectors)
        self.is_known = len(years) >= FEWEST_DATED if born is None else bool(born >= YEARS[0])
        self._births = ages.births(calibration.looks(vectors), years, born)
        self.born = born or float(YEARS[_quantile(self._births.sum(axis=1), 0.5)]) + 0.5

    def chances(self, vector: Floats) -> Floats:
        """That this face of theirs is from each of YEARS."""
        error = (self._look(vector) - look_of(AGES)[:, None] - OFFSETS) / PHOTO_ERROR
        by_age = np.exp(-(error**2) / 2) / (AGES[:, None] + 4)  # Children are photographed most.
        chances = np.sum([*map(np.convolve, self._births.T, by_age.T)], axis=0)[: len(YEARS)]
        chances = chances * self._resemblance(vector) + 1e-30
        return (1 - MISPLACED) * chances / chances.sum() + MISPLACED / len(YEARS)

    def contradicts(self, vector: Floats, year: float) -> bool:
        return bool(abs(self._look(vector) - look_of(year - self.born)) > CONTRADICTION)

    def _look(self, vector: Floats) -> float:
        return float(self._calibration.looks(vector[None])[0])

    def _resemblance(self, vector: Floats) -> Floats:
        cosines = self._points @ self._calibration.embed(vector[None])[0]
        weights = np.exp(SHARPNESS * (cosines - 1)) * (cosines < ITSELF)
        if not weights.any():
            return np.ones_like(YEARS)
        apart = look_of(YEARS + 0.5 - self.born) - look_of(self._years - self.born)[:, None]
        near = weights @ np.exp(-((apart / NEARNESS) ** 2) / 2) / weights.sum()
        return near + ELSEWHEN


def estimate(chances: Sequence[Floats], latest: int) -> Estimate:
    """From what each face in one photo says."""
    logs = np.log(chances).sum(axis=0)[latest >= YEARS]
    together = np.exp(logs - logs.max())
    shares = (1 - HELD) / 2, 0.5, (1 + HELD) / 2
    return Estimate(*(int(YEARS[_quantile(together, share)]) for share in shares))


def _quantile(weights: Floats, share: float) -> int:
    return int(np.searchsorted(weights.cumsum(), share * weights.sum()))
