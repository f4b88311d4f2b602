import hashlib

import pytest
from huggingface_hub import constants

from benchmarks.harness.samples import reference
from clustering.faces import model_files
from clustering.faces.model_files import HubUnreachable, ModelError, ModelFile
from tests.hub import serving

CONTENT = b"weights" * 1000
FILES = [ModelFile("maker/model", "model.onnx", hashlib.sha256(CONTENT).hexdigest(), 7000)]


@pytest.fixture
def hub(monkeypatch, tmp_path):
    (tmp_path / "hub").mkdir()
    (tmp_path / "hub/model.onnx").write_bytes(CONTENT)
    with serving(tmp_path / "hub") as hub:
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, hub.url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield hub


@pytest.fixture
def published(hub):
    """The one file on the hub."""
    return hub.folder / "model.onnx"


def test_the_checksums_are_those_of_the_real_models():
    model_files.verify(reference("models"))
    assert all(reference(f"models/{m.name}").stat().st_size == m.size for m in model_files.FILES)


def test_a_download_happens_once_and_repairs_damage(published, tmp_path):
    folder = tmp_path / "models"
    model_files.download(folder, files=FILES)
    (folder / "model.onnx").write_bytes(b"damaged")
    model_files.download(folder, files=FILES)
    published.unlink()
    model_files.download(folder, files=FILES)
    assert [path.read_bytes() for path in folder.iterdir()] == [CONTENT]


def test_a_wrong_or_refused_file_leaves_nothing(published, tmp_path):
    published.write_bytes(CONTENT[:100])
    with pytest.raises(HubUnreachable, match="damaged"):
        model_files.download(tmp_path / "models", files=FILES)
    published.unlink()
    with pytest.raises(HubUnreachable, match="404"):
        model_files.download(tmp_path / "models", files=FILES)
    assert not any(path.read_bytes() for path in (tmp_path / "models").iterdir())


def test_a_silent_hub_is_given_up_on(hub, tmp_path, monkeypatch):
    hub.delay = 1
    monkeypatch.setattr(model_files, "PATIENCE_SECONDS", 0.1)
    with pytest.raises(HubUnreachable, match="no answer in time"):
        model_files.download(tmp_path / "models", files=FILES)


def test_a_slow_hub_is_waited_for(hub, tmp_path):
    hub.delay = 1.6
    model_files.download(tmp_path / "models", files=FILES)
    model_files.verify(tmp_path / "models", files=FILES)


def test_neither_a_broken_connection_nor_a_restart_costs_what_has_arrived(hub, tmp_path):
    def stop_once(stage, done, total):
        raise KeyboardInterrupt

    hub.cut_after = 2000
    with pytest.raises(KeyboardInterrupt):
        model_files.download(tmp_path / "models", stop_once, files=FILES)
    model_files.download(tmp_path / "models", files=FILES)

    model_files.verify(tmp_path / "models", files=FILES)
    assert hub.sent == len(CONTENT)


def test_a_mirror_that_cannot_resume_starts_again(hub, tmp_path):
    hub.resumes, hub.cut_after = False, 2000
    with pytest.raises(HubUnreachable):
        model_files.download(tmp_path / "models", files=FILES)
    hub.cut_after = None
    model_files.download(tmp_path / "models", files=FILES)
    model_files.verify(tmp_path / "models", files=FILES)


def test_offline_means_no_request(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(HubUnreachable, match="HF_HUB_OFFLINE"):
        model_files.download(tmp_path / "models", files=FILES)
    assert not hub.sent


def test_only_intact_files_are_copied(published, tmp_path):
    model_files.copy(published.parent, tmp_path / "models", files=FILES)
    published.write_bytes(b"damaged")
    with pytest.raises(ModelError, match=r"model\.onnx is damaged"):
        model_files.copy(published.parent, tmp_path / "models", files=FILES)
    with pytest.raises(ModelError, match="No such file"):
        model_files.copy(tmp_path / "nowhere", tmp_path / "models", files=FILES)
    model_files.verify(tmp_path / "models", files=FILES)
