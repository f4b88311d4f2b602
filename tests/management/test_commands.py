import socket
from pathlib import Path

import pytest

from benchmarks.harness.product import Kindred
from benchmarks.harness.samples import att_faces
from benchmarks.harness.services import free_port
from clustering.faces.model_files import FILES
from clustering.metrics import score
from tests.making import copy_faces


def test_scan_then_export_groups_the_att_faces(kindred):
    kindred.run("scan", att_faces())

    records = kindred.export()
    truth = [int(Path(record["path"]).parent.name[1:]) for record in records]
    groups = [record["faces"][0]["group"] or -1 if record["faces"] else -1 for record in records]
    assert len(records) == 400
    assert score(truth, groups)["bcubed_f"] >= 0.85


def test_an_unreadable_photo_is_listed_and_the_rest_go_on(kindred, tmp_path):
    photos = copy_faces(tmp_path / "photos", people=[1])
    (photos / "broken.jpg").write_bytes(b"not a picture")

    result = kindred.run("scan", photos)

    assert f"Could not read {photos / 'broken.jpg'}: " in result.stderr
    assert result.stdout.startswith("6 photos, 6 faces")
    broken, first, *_ = kindred.export()
    assert (broken["status"], broken["faces"]) == ("unreadable", [])
    assert list(first) == [
        *("path", "status", "kind", "width", "height", "taken", "taken_source", "utc_offset"),
        *("lat", "lon", "private", "archived", "trashed", "taken_estimate", "faces"),
    ]
    assert (first["status"], first["width"], first["height"]) == ("ok", 92, 112)
    assert list(first["faces"][0]) == ["id", "box", "group", "name", "confirmed"]


def test_recluster_gives_the_same_groups_the_same_ids(kindred, tmp_path):
    kindred.run("scan", copy_faces(tmp_path / "photos"))
    before = kindred.export()

    assert kindred.run("recluster").stdout.startswith("Moved 0 faces.")
    assert kindred.export() == before


@pytest.mark.parametrize("command", ["scan", "serve"])
def test_a_folder_that_does_not_exist(kindred, tmp_path, command):
    assert "nowhere does not exist" in kindred.refusal(command, tmp_path / "nowhere")


def test_a_port_in_use(kindred):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in kindred.refusal("serve", "--port", taken.getsockname()[1])


def test_a_damaged_model_file(tmp_path):
    for model in FILES:
        (tmp_path / model.name).write_bytes(b"damaged")
    kindred = Kindred(tmp_path / "home", KINDRED_MODELS=str(tmp_path))

    assert "is damaged" in kindred.refusal("scan", copy_faces(tmp_path / "photos", people=[1]))


def test_a_home_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()

    assert "Cannot keep the library" in Kindred(tmp_path / "file").refusal("export")


def test_a_redis_that_does_not_answer(tmp_path):
    kindred = Kindred(tmp_path / "home", REDIS_URL=f"redis://127.0.0.1:{free_port()}")

    assert "Cannot reach the Redis server" in kindred.refusal("serve", "--port", free_port())


def test_without_the_hub_the_built_in_models_do_the_job(tmp_path):
    nobody_there = f"http://127.0.0.1:{free_port()}"
    kindred = Kindred(tmp_path / "home", KINDRED_MODELS="", HF_ENDPOINT=nobody_there)

    result = kindred.run("scan", copy_faces(tmp_path / "photos", people=[1]))

    assert "Using the built-in face models" in result.stderr
    assert result.stdout.startswith("6 photos, 6 faces")
