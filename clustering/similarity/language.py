"""Visual words, sentences and their language models (Chu et al., eq. 2 to 9)."""

import numpy as np

from clustering.calibration import dots
from clustering.types import Floats, Ints

SMOOTHING = 8.0


def sentences(band_sums: Floats, words: Floats) -> Ints:
    """The nearest word to each band's sum: (m, 3). Word 0 is all zeros and means "no match"."""
    return (2 * band_sums @ words.T - dots(words, words)).argmax(axis=-1)


def count_sentences(seen: Ints, vocabulary: int) -> Ints:
    counts = np.zeros((vocabulary,) * 3, np.int64)
    np.add.at(counts, tuple(seen.T), 1)
    return counts


def log_probabilities(counts: Ints, order: int) -> Floats:
    """log p(S | M) of every sentence, under a unigram (1), bigram (2) or trigram (3) model.

    Eq. 6 to 8, each smoothed towards the order below it.
    """
    by_band = [counts.sum(axis=others) for others in ((1, 2), (0, 2), (0, 1))]
    unigram = _smoothed(np.sum(by_band, axis=0), np.full(len(counts), 1 / len(counts)))
    if order == 1:
        return np.log(unigram[:, None, None] * unigram[:, None] * unigram)
    opening = _smoothed(by_band[0], unigram)
    bigram = _smoothed(counts.sum(axis=2) + counts.sum(axis=0), unigram)
    closing = bigram if order == 2 else _smoothed(counts, bigram)
    return np.log(opening[:, None, None] * bigram[:, :, None] * closing)


def log_ratios(seen: Ints, sentence_counts: Ints, order: int = 2) -> Floats:
    """The log of eq. 9 for (m, 3) sentences, given the counts for "same" and "different"."""
    same, different = (log_probabilities(counts, order) for counts in sentence_counts)
    return (same - different)[tuple(seen.T)].astype(np.float32)


def _smoothed(counts: Ints, fallback: Floats) -> Floats:
    """Witten-Bell: trust the fallback more, the more kinds of word have followed this history."""
    weight = SMOOTHING * (1 + np.count_nonzero(counts, axis=-1, keepdims=True))
    return (counts + weight * fallback) / (counts.sum(axis=-1, keepdims=True) + weight)
