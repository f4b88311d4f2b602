import numpy as np

from clustering.calibration import shipped
from clustering.similarity.evidence import decode
from clustering.similarity.language import sentences
from clustering.similarity.sift import Keypoints
from tests.clustering.libraries import BLANK, att


def test_a_band_without_matches_is_the_empty_word():
    face = decode(att().found[0].chip)
    masked = face.copy()
    masked[62:] = 128
    sums = Keypoints([face, masked, decode(BLANK)]).band_sums(np.array([[0, 1], [0, 2], [2, 2]]))
    words = sentences(sums, shipped("builtin").words)
    assert words[0, 0] != 0
    assert words[0, 2] == 0
    assert not words[1:].any()


def test_the_order_of_a_pair_does_not_matter():
    keypoints = Keypoints([decode(face.chip) for face in att().found[:2]])
    forwards, backwards = keypoints.band_sums(np.array([[0, 1], [1, 0]]))
    assert forwards.any()
    np.testing.assert_allclose(forwards, backwards, atol=1e-5)
