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


def test_under_one_lamp_strangers_match_less_than_a_face_matches_itself_in_even_light():
    chips = [decode(face.chip) for face in att().found[:60:10]]
    shadow = np.interp(np.arange(112), [45, 65], [1, 0.1])[:, None]
    keypoints = Keypoints(chips + [(chip * shadow).astype(np.uint8) for chip in chips])
    lit = np.arange(6, 12)
    own, strangers = (
        keypoints.band_sums(np.column_stack([lit, others]))[..., -1].sum(axis=1)
        for others in (lit - 6, np.roll(lit, 1))
    )
    assert own.min() > 2 * strangers.max()
