from functools import cache

import numpy as np
import pytest
from PIL import Image

from benchmarks.harness.samples import att_faces
from benchmarks.studio import ATT_MARKS, Lamp, photograph
from clustering import cluster
from clustering.faces import load_models
from clustering.faces.dense_sift import dense_sift, light_balance
from clustering.methods.auto import POOR_QUALITY
from clustering.metrics import score
from clustering.similarity.evidence import decode
from clustering.training import labelled

FRONT = Lamp(0, 10, fill=0.4)


@cache
def models():
    return load_models("builtin", att_faces())


def under(lamp, person=1, shot=1, wall=1):
    portrait = np.asarray(Image.open(att_faces() / f"s{person}" / f"{shot}.pgm").convert("RGB"))
    return photograph(portrait, ATT_MARKS, lamp, wall, np.random.default_rng([person, shot]))


def test_people_lit_from_the_same_side_stay_apart_and_are_still_grouped(tmp_path):
    lamps = [Lamp(-70), Lamp(70), Lamp(-45, 20), Lamp(45, 20), FRONT, FRONT, FRONT, FRONT]
    for person in range(1, 11):
        (tmp_path / str(person)).mkdir()
        for shot, lamp in enumerate(lamps, 1):
            Image.fromarray(under(lamp, person, shot)).save(tmp_path / str(person) / f"{shot}.png")
    found = labelled.read(tmp_path, models())

    scores = score(found.truth, found.by_picture(cluster(found.faces)))

    assert scores["bcubed_precision"] >= 0.9
    assert scores["bcubed_recall"] >= 0.4


@pytest.mark.parametrize("azimuth", [-75, 75])
def test_a_half_dark_face_founds_no_group(azimuth):
    (even,) = models().find(under(FRONT, wall=0.03))
    (half_dark,) = models().find(under(Lamp(azimuth, fill=0.01), wall=0.03))
    assert 0 < half_dark.quality < POOR_QUALITY
    assert even.quality == 1


def test_a_face_that_is_dark_all_over_is_evenly_lit():
    chip = decode(models().find(under(FRONT))[0].chip)
    assert light_balance(chip // 5) == pytest.approx(light_balance(chip), abs=0.02)


def test_light_from_the_left_is_described_like_light_from_the_right():
    chip = decode(models().find(under(Lamp(60)))[0].chip)
    assert dense_sift(chip[:, ::-1].copy()) == pytest.approx(dense_sift(chip), abs=0.02)
