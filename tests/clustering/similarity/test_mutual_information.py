import cv2
import numpy as np
import pytest

from clustering.similarity.mutual_information import BINS, SIDE, Colours

PAIR = np.array([[0, 1]])


def entropy(*channels):
    counts = np.unique(np.reshape(channels, (len(channels), -1)), axis=1, return_counts=True)[1]
    return -(counts / counts.sum() * np.log(counts / counts.sum())).sum()


def test_colour_pairs_follow_equation_2():
    chips = list(np.random.default_rng(0).integers(0, 256, (2, SIDE, SIDE, 3), np.uint8))
    hsv = [cv2.cvtColor(chip, cv2.COLOR_RGB2HSV_FULL) // (256 // BINS) for chip in chips]
    channels = [one[..., index] for one in hsv for index in (0, 1)]
    values, grey = Colours(chips).compare(PAIR)
    assert values[0] == pytest.approx(sum(map(entropy, channels)) / (2 * entropy(*channels)), 1e-4)
    assert not grey[0]


def test_grey_pairs_use_brightness():
    ramp = np.tile(np.linspace(0, 255, SIDE).astype(np.uint8)[:, None, None], (1, SIDE, 3))
    assert Colours([ramp, ramp]).compare(PAIR)[0] == pytest.approx([1])
    assert Colours([ramp, ramp.transpose(1, 0, 2)]).compare(PAIR)[0] == pytest.approx([0.5])
    assert Colours([0 * ramp, 0 * ramp]).compare(PAIR)[0] == [0.5]
