"""The space in which faces are compared. It does not depend on the library at hand."""

from clustering.calibration import shipped
from clustering.types import Floats


def embed(vectors: Floats, model: str) -> Floats:
    """Whitened unit vectors, row by row, from the raw vectors that `model` made."""
    return shipped(model).embed(vectors)


def pair_odds(cosines: Floats, model: str) -> Floats:
    """log p(cosine | same person) / p(cosine | different people), for cosines of embedded faces.

    Add the log prior odds, about -log(number of people), to get the odds of "same".
    """
    return shipped(model).pair_odds(cosines)
