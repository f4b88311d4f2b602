"""Each paper's method on real faces."""

from dataclasses import replace

import numpy as np

from benchmarks.ncut_paper import random_constraints
from clustering import cluster
from clustering.calibration import shipped
from clustering.metrics import score
from clustering.training.words import fit_language
from tests.clustering.libraries import att


def test_a_language_model_trained_on_some_people_groups_others():
    words, counts = fit_language([att().of_people(np.arange(20))])
    calibration = replace(shipped("builtin"), words=words, sentence_counts=counts)
    test = att().of_people(np.arange(20, 40))
    groups = cluster(test.faces, method="vlm", people=20, calibration=calibration)
    result = score(test.people, groups)
    assert result["groups"] == 20
    assert result["accuracy"] >= 0.9
    assert result["f_measure"] >= 0.8


def test_constraints_improve_ncut_on_grey_faces():
    faces = att().of_people(np.arange(12))
    plain, helped = (
        score(faces.people, cluster(faces.faces, constraints, method="ncut", people=12))
        for constraints in (random_constraints(faces, share, 0) for share in (0, 0.1))
    )
    assert plain["groups"] == 12
    assert 0.6 < plain["f_measure"] < helped["f_measure"] > 0.9
