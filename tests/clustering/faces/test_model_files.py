import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from socket import create_server

import pytest

from clustering.faces import model_files
from clustering.faces.model_files import HubUnreachable, ModelError, ModelFile
from tests.samples import reference

CONTENT = b"weights" * 1000


@pytest.fixture
def published(monkeypatch, tmp_path):
    """The one file on a stand-in hub."""
    model = ModelFile("maker/model", "model.onnx", hashlib.sha256(CONTENT).hexdigest())
    path = tmp_path / "hub/maker/model/resolve/main/model.onnx"
    path.parent.mkdir(parents=True)
    path.write_bytes(CONTENT)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "hub")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setattr(model_files, "FILES", [model])
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        yield path
        server.shutdown()


def test_the_checksums_are_those_of_the_real_models():
    model_files.verify(reference("models"))


def test_a_download_happens_once_and_repairs_damage(published, tmp_path):
    folder = tmp_path / "models"
    model_files.download(folder)
    (folder / "model.onnx").write_bytes(b"damaged")
    model_files.download(folder)
    published.unlink()
    model_files.download(folder)
    assert [path.read_bytes() for path in folder.iterdir()] == [CONTENT]


def test_a_wrong_or_refused_file_leaves_nothing(published, tmp_path):
    published.write_bytes(CONTENT[:100])
    with pytest.raises(HubUnreachable, match="damaged"):
        model_files.download(tmp_path / "models")
    published.unlink()
    with pytest.raises(HubUnreachable, match="404"):
        model_files.download(tmp_path / "models")
    assert not list((tmp_path / "models").iterdir())


def test_a_silent_hub_is_given_up_on(published, tmp_path, monkeypatch):
    with create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{silent.getsockname()[1]}")
        monkeypatch.setattr(model_files, "PATIENCE_SECONDS", 0.1)
        with pytest.raises(HubUnreachable, match="no answer in time"):
            model_files.download(tmp_path / "models")


def test_offline_means_no_request(published, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(HubUnreachable, match="HF_HUB_OFFLINE"):
        model_files.download(tmp_path / "models")


def test_only_intact_files_are_copied(published, tmp_path):
    model_files.copy(published.parent, tmp_path / "models")
    published.write_bytes(b"damaged")
    with pytest.raises(ModelError, match=r"model\.onnx is damaged"):
        model_files.copy(published.parent, tmp_path / "models")
    with pytest.raises(ModelError, match="No such file"):
        model_files.copy(tmp_path / "nowhere", tmp_path / "models")
    model_files.verify(tmp_path / "models")
