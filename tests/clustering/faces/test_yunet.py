import shutil
import sys

import numpy as np
import pytest
from PIL import Image

from benchmarks.harness.samples import att_faces, reference
from clustering.faces.model_files import YUNET
from clustering.faces.yunet import YuNet, strongest


@pytest.fixture
def model(tmp_path):
    return shutil.copyfile(reference("models") / YUNET.name, tmp_path / YUNET.name)


def faces_seen(model):
    picture = np.asarray(Image.open(att_faces() / "s1/1.pgm").convert("RGB"))
    return len(strongest(YuNet(model).detect(picture, 0.7)))


def test_only_the_first_load_needs_onnx(model, monkeypatch):
    YuNet(model)
    monkeypatch.setitem(sys.modules, "onnx", None)
    assert faces_seen(model) == 1


def test_a_damaged_copy_is_made_again(model):
    YuNet(model)
    kept = model.with_suffix(".any-size.onnx")
    whole = kept.read_bytes()
    kept.write_bytes(whole[:1000])
    assert faces_seen(model) == 1
    assert kept.read_bytes() == whole


def test_a_copy_that_cannot_be_kept_is_done_without(model):
    model.with_suffix(".any-size.onnx").mkdir()  # Unlike permissions, this stops root too.
    assert faces_seen(model) == 1
