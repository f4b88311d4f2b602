import pytest

from clustering.faces import load_models
from clustering.faces.model_files import ModelError
from clustering.faces.recognisers import RECOGNISERS


def test_every_recogniser_has_a_calibration():
    assert all(recogniser.calibration_file.is_file() for recogniser in RECOGNISERS.values())


def test_files_are_checked_before_loading(tmp_path):
    assert load_models("builtin", tmp_path).name == "builtin"
    with pytest.raises(ModelError, match="Cannot read"):
        load_models("sface", tmp_path)


def test_an_unknown_name_is_answered_with_the_choices(tmp_path):
    with pytest.raises(ValueError, match="choose sface or builtin"):
        load_models("other", tmp_path)
