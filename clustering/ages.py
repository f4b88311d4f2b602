"""Time as evidence: a date less an age is a birth year, and one person has one.

A face's *look* is its apparent age as log(years + 4), a scale on which a baby's year is as long
as an adult's decade. Its error has a part that varies from photo to photo, and an offset that
stays with the person. What some faces say of their person is a table over births and offsets.
"""

import numpy as np

from clustering.calibration import dots
from clustering.types import Floats

YEARS = np.arange(1880, 2060, dtype=np.float32)
OFFSETS = 0.22 * np.array([-1.28, -0.52, 0, 0.52, 1.28], np.float32)
"""Five equally likely offsets."""
PHOTO_ERROR = 0.3
USUAL_LOOK, LOOK_SPREAD = 3.1, 0.75
WRONG_DATES = 0.15
"""The share of faces that are taken to say nothing, so that no single date can veto a birth."""
INDEPENDENT, MOST_READ = 6, 24
"""Faces beyond the first few repeat each other's errors, so they count for less."""
LEAST_RATIO = 0.02


def look_of(age: Floats | float) -> Floats:
    return np.asarray(np.log(np.maximum(age, 0) + 4))


def fit_of(looks: Floats, ages: Floats) -> Floats:
    """log p(look | age, offset) / p(look). `ages` is (n, m), and the result (n, m, offsets)."""
    error = (looks[:, None, None] - look_of(ages)[:, :, None] - OFFSETS) / PHOTO_ERROR
    usual = (looks[:, None, None] - USUAL_LOOK) / LOOK_SPREAD
    ratio = np.exp((usual**2 - error**2).clip(max=20) / 2) * (LOOK_SPREAD / PHOTO_ERROR)
    return np.log((1 - WRONG_DATES) * ratio * (ages > -1)[:, :, None] + WRONG_DATES)


def births(looks: Floats, years: Floats, born: float | None) -> Floats:
    """The chance of each of (YEARS, OFFSETS) for the one person whom these faces show."""
    dated = np.flatnonzero(~np.isnan(years))
    dated = dated[:: len(dated) // MOST_READ + 1]
    table = fit_of(looks[dated], years[dated, None] - YEARS - 0.5).sum(axis=0)
    table /= max(1, len(dated) / INDEPENDENT) ** 0.5
    if born is not None:
        table -= ((YEARS[:, None] + 0.5 - born) / 0.5) ** 2 / 2
    chances = np.exp(table - table.max())
    return chances / chances.sum()


def agreement(first: Floats, second: Floats) -> Floats:
    """The log-likelihood ratio that pairs of flat `births` are one person's. 0 without dates."""
    return np.log((1 - LEAST_RATIO) * dots(first, second) * first.shape[1] + LEAST_RATIO)
