import numpy as np
import pytest

from clustering.similarity import language


@pytest.mark.parametrize("order", [1, 2, 3])
def test_every_sentence_is_possible_and_they_sum_to_one(order):
    counts = language.count_sentences(np.random.default_rng(0).integers(0, 4, (30, 3)), 6)
    probabilities = np.exp(language.log_probabilities(counts, order))
    assert probabilities.min() > 0
    assert probabilities.sum() == pytest.approx(1)


def test_each_order_sees_one_word_further_back():
    def separation(same, different, order):
        counts = np.array([500 * language.count_sentences(s, 2) for s in (same, different)])
        return language.log_ratios(same, counts, order).mean()

    every = np.indices((2, 2, 2)).reshape(3, -1).T
    steady, alternating = every[[0, 7]], every[[2, 5]]
    assert separation(steady, alternating, 1) == pytest.approx(0, abs=0.01)
    assert separation(steady, alternating, 2) > 1
    even, odd = (every[every.sum(axis=1) % 2 == parity] for parity in (0, 1))
    assert separation(even, odd, 2) == pytest.approx(0, abs=0.01)
    assert separation(even, odd, 3) > 1
