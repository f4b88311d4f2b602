"""Logistic regression with soft labels and an offset."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from clustering.types import Floats


def fit_logistic(
    features: Floats, truth: ArrayLike, weights: ArrayLike, penalty: float, offset: ArrayLike = 0
) -> Floats:
    """Coefficients that minimise the weighted log loss plus `penalty` times half their square."""
    coefficients = np.zeros(features.shape[1])
    ridge = penalty * np.eye(len(coefficients))
    for _ in range(60):
        chance = expit(features @ coefficients + np.asarray(offset))
        gradient = features.T @ (weights * (chance - truth)) + ridge @ coefficients
        curvature = features.T * (weights * chance * (1 - chance)) @ features + ridge
        step = np.linalg.solve(curvature, gradient)
        # Newton can overshoot. There may be no rows: the vectors can leave no pair undecided.
        coefficients -= step / max(1, np.abs(features @ step).max(initial=0) / 4)
    return coefficients.astype(np.float32)
