"""Everything that was fitted on labelled faces for one set of face models."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from clustering import fitted
from clustering.types import Floats, Ints


@dataclass(frozen=True)
class Calibration:
    mean: Floats
    whitening: Floats
    """Applied to centred vectors, it damps the ways in which one person's faces vary."""
    pair_weights: Floats
    """Slope and offset from the cosine of two faces to their log-likelihood ratio."""
    link_weights: Floats
    """The weights of `odds.Odds`."""
    evidence_weights: Floats
    """From `evidence.terms` to what they add to those odds."""
    words: Floats
    """The visual words, one a row."""
    sentence_counts: Ints
    """How often each visual sentence was seen, for the same person and for different people."""
    age_weights: Floats = field(default_factory=lambda: np.empty(0, np.float32))
    """From a raw vector, and 1, to its look (see `ages`). Empty if the vectors tell no age."""
    life_weights: Floats = field(default_factory=lambda: np.empty(0, np.float32))
    """The weights of `lives.Lives`, which is left out where there are none."""

    def embed(self, vectors: Floats) -> Floats:
        raw = np.asarray(vectors, np.float32).reshape(len(vectors), len(self.mean))
        points = raw @ self.whitening
        points -= self.mean @ self.whitening
        return normalise(points)

    def looks(self, vectors: Floats) -> Floats:
        return np.asarray(vectors, np.float32) @ self.age_weights[:-1] + self.age_weights[-1]

    def pair_odds(self, cosines: Floats) -> Floats:
        slope, offset = self.pair_weights
        return slope * np.asarray(cosines, np.float32) + offset

    def save(self, path: Path) -> None:
        """Two files, so that the language models can be fitted again without the rest."""
        arrays = dict(vars(self))
        save_language(path, arrays.pop("words"), arrays.pop("sentence_counts"))
        np.savez_compressed(path, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Calibration":
        with np.load(path) as arrays, np.load(fitted.words_beside(path)) as language:
            return cls(**{**arrays, **language})


def save_language(calibration_file: Path, words: Floats, sentence_counts: Ints) -> None:
    path = fitted.words_beside(calibration_file)
    np.savez_compressed(path, words=words, sentence_counts=sentence_counts)


@cache
def shipped(model: str) -> Calibration:
    return Calibration.load(fitted.calibration_file(model))


def normalise(points: Floats) -> Floats:
    """Scale rows to unit length, in place."""
    points /= np.sqrt(dots(points, points)).clip(1e-9)[:, None]
    return points


def dots(first: Floats, second: Floats) -> Floats:
    """The dot product of each row of `first` with the same row of `second`."""
    return np.einsum("ij,ij->i", first, second)
