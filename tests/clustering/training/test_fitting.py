import numpy as np
import pytest
from scipy.special import expit

from clustering import cluster
from clustering.calibration import Calibration
from clustering.metrics import score
from clustering.training import calibrate, projection
from clustering.training.logistic import fit_logistic
from tests.clustering.libraries import att


def test_logistic_regression_recovers_its_coefficients():
    features = np.random.default_rng(0).normal(size=(200, 2))
    truth = expit(features @ [3, -1] + 0.5)
    assert fit_logistic(features, truth, np.ones(200), 1e-9, 0.5) == pytest.approx([3, -1], 1e-3)


def test_a_projection_and_calibration_fitted_on_some_people_serve_others(monkeypatch, tmp_path):
    monkeypatch.setattr(calibrate, "DRAWS", 2)
    monkeypatch.setattr(calibrate, "LIBRARIES_WITH_EVIDENCE", 2)
    monkeypatch.setattr(projection, "DIMENSIONS", 60)
    seen, unseen = att().of_people(np.arange(24)), att().of_people(np.arange(24, 40))
    matrix = projection.fit_projection([seen])
    calibrate.calibrate([projection.projected(seen, matrix)], []).save(tmp_path / "fit.npz")
    faces = projection.projected(unseen, matrix).faces
    groups = cluster(faces, calibration=Calibration.load(tmp_path / "fit.npz"))
    assert score(unseen.people, groups)["bcubed_f"] > 0.75
