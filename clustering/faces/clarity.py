"""Whether a vector says who a face is.

Blurred, dark and covered faces of different people resemble each other (Deng and colleagues,
*Harnessing Unrecognizable Faces*, 2023). Their vectors are short, and point into one region.
"""

from functools import cache

import numpy as np

from clustering import fitted
from clustering.types import Floats

USUAL_LENGTH = 7.4
FULLY_CLEAR = -2.5
"""Log odds of being unrecognisable below which a face loses no quality. At 0 it has none left."""


def features(raw: Floats) -> Floats:
    """For (n, d) vectors as the network gives them: the direction, the log length, and 1."""
    length = np.linalg.norm(raw, axis=1, keepdims=True)
    return np.hstack([raw / length, np.log(length / USUAL_LENGTH), np.ones_like(length)])


def clarity(raw: Floats) -> float:
    """From 0 for a face that is likelier unrecognisable than not, to 1."""
    return float(np.interp(features(raw[None])[0] @ _weights(), [FULLY_CLEAR, 0], [1, 0]))


@cache
def _weights() -> Floats:
    return np.load(fitted.CLARITY)
