from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.harness.samples import att_faces, reference
from clustering import NOBODY, Faces, ages, cluster, extend
from clustering.calibration import normalise, shipped
from clustering.faces import load_models
from clustering.training.labelled import pictures_in

FIT = shipped("sface")


def faces_at(points, **fields):
    vectors = FIT.mean + normalise(np.array(points, np.float32)) @ np.linalg.inv(FIT.whitening)
    quality = fields.pop("quality", np.ones(len(vectors), np.float32))
    return Faces(vectors, "sface", quality, lambda rows: [b""] * len(rows), **fields)


def around(centre, count, random):
    return centre + 0.07 * random.normal(size=(count, 128))


def test_births_agree_for_one_life_and_not_for_a_sibling_years_younger():
    def childhood(born, years):
        return ages.births(ages.look_of(np.array(years) - born), np.array(years), None).ravel()

    baby = childhood(2000, [2000.5, 2001.5, 2002.5])
    later = [childhood(born, [2010.5, 2011.5, 2012.5]) for born in (2000, 2009)]
    undated = ages.births(np.array([2.0]), np.array([np.nan]), None).ravel()

    same, sibling, unknown = ages.agreement(np.array([baby] * 3), np.array([*later, undated]))

    assert sibling < -1 < 1 < same
    assert unknown == pytest.approx(0, abs=1e-4)


def test_a_wrong_date_does_not_move_a_birth():
    years = np.array([1951.5, 1953.5, 1956.5, 2019.0])
    table = ages.births(ages.look_of(np.array([1, 3, 6, 2])), years, None)

    assert abs(ages.YEARS[table.sum(axis=1).argmax()] - 1950) <= 1


def test_two_stages_of_a_life_are_joined_among_strangers_of_whom_hardly_any_follow():
    random = np.random.default_rng(0)
    child, other = normalise(random.normal(size=(2, 128)))
    adult = 0.42 * child + 0.91 * other
    faces = faces_at(
        [*around(child, 6, random), *around(adult, 6, random), *random.normal(size=(800, 128))]
    )

    before = cluster(faces, calibration=replace(FIT, life_weights=FIT.life_weights[:0]))
    groups = cluster(faces)

    assert before[0] != before[6]
    assert set(groups[:12]) == {0}
    assert (groups[12:] == 0).mean() < 0.005


def test_an_unrecognisable_face_neither_joins_a_group_nor_draws_one():
    random = np.random.default_rng(0)
    points = around(normalise(random.normal(size=(1, 128))), 8, random)
    faces = faces_at(points, quality=np.repeat([1, 0], 4).astype(np.float32))

    assert cluster(faces).tolist() == [0] * 4 + [NOBODY] * 4
    drawn = extend(faces, np.repeat([NOBODY, 0], 4), np.arange(4))
    assert drawn.tolist() == [1] * 4 + [0] * 4


def test_a_face_loses_its_quality_when_it_is_blurred_past_knowing():
    models = load_models("sface", reference("models"))
    for person in (1, 2, 3):
        picture = cv2.resize(next(pictures_in(att_faces() / f"s{person}")), None, fx=3, fy=3)
        (clear,) = models.find(picture)
        blurred = models.describe(cv2.GaussianBlur(picture, (0, 0), 14), clear.box)
        assert clear.quality > 0.7
        assert blurred.quality < 0.3
