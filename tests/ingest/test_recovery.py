"""Our own faults are loud, what failed is tried again, and every cache can be made anew."""

import shutil
from contextlib import suppress

import pytest
from django.db import DatabaseError, connection, transaction

from benchmarks.harness.product import ROOT
from benchmarks.harness.services import wait_until
from benchmarks.working import finish_stages
from clustering.types import quiet
from photoapp.formats.video import encoding
from photoapp.ingest import importing, planning, reading
from photoapp.ingest.scanning import scan_folder
from photoapp.jobs import claims, presence, tasks
from photoapp.jobs.claims import MAX_ATTEMPTS
from photoapp.jobs.models import Task
from photoapp.library.folders import add_folder
from photoapp.library.models import File, Photo
from photoapp.videos import looking
from photoapp.videos.copying import COPY_STAGE, copy_path
from tests.making import copy_faces, import_folder
from tests.videos.clips import import_with_videos, shot, write

BROKEN_DECODER = """
from PIL import Image
Image.Image.resize = None
"""


def fail(*_, **__):
    raise TypeError("a library has changed")


def test_scan_fails_on_a_fault_of_ours_and_an_upgrade_mends_it(kindred, tmp_path):
    packages = tmp_path / "packages"
    (packages / "broken-1.0.dist-info").mkdir(parents=True)
    (packages / "sitecustomize.py").write_text(BROKEN_DECODER)
    kindred.env["PYTHONPATH"] = str(packages)
    for _ in range(2):
        result = kindred.run("scan", copy_faces(tmp_path / "photos", [1]), check=False)
        assert (result.returncode, "a fault in Kindred" in result.stderr) == (1, True)

    kindred.env["PYTHONPATH"] = str(ROOT / "tests/strict")

    assert kindred.run("scan").stdout.startswith("6 photos, 6 faces")


@pytest.mark.parametrize(
    ("module", "name"),
    [
        (reading, "read_metadata"),
        (importing, "store_motion"),
        (looking, "looks_at"),
        (encoding, "encode_part"),
    ],
)
def test_only_the_admin_hears_of_a_fault_until_it_is_mended(
    as_admin, as_member, tmp_path, monkeypatch, module, name
):
    root = copy_faces(tmp_path / "photos", people=[1], pictures=[1])
    write(root / "tape.avi", shot(1, 2), "mpeg4")
    planning.resume()
    with monkeypatch.context() as patch:
        patch.setattr(module, name, fail)
        import_with_videos(root)
        finish_stages(COPY_STAGE)
    assert all("fault in Kindred" in as_admin.get(page).text for page in ("/", "/admin/records/"))
    assert "Unexpected TypeError" in as_admin.get("/admin/folders/").text
    assert "fault in Kindred" not in as_member.get("/").text

    monkeypatch.setattr(planning, "_fingerprint", lambda: "newer")
    planning.resume()
    import_with_videos(root)
    finish_stages(COPY_STAGE)

    assert "fault in Kindred" not in as_admin.get("/").text
    assert [photo.faces.count() for photo in Photo.objects.all()] == [1, 1]
    assert copy_path(Photo.objects.get(kind="video")).exists()


def test_a_restart_alone_reads_no_broken_file_again(library, tmp_path):
    (tmp_path / "photos").mkdir()
    (tmp_path / "photos/empty.jpg").touch()
    planning.resume()
    import_folder(tmp_path / "photos")

    planning.resume()

    assert not tasks.is_importing()


def test_a_statement_that_the_database_rejects_is_not_waited_out(library):
    columns = ", ".join(["1"] * 3000)
    with pytest.raises(DatabaseError) as rejected, transaction.atomic():
        connection.cursor().execute(f"SELECT {columns}")

    assert not claims.will_pass(rejected.value)


def test_deleting_the_processes_folder_blames_no_photo(library, settings, tmp_path):
    scan_folder(add_folder(copy_faces(tmp_path / "photos", people=[1], pictures=[1])), quiet)

    for _ in range(MAX_ATTEMPTS + 1):
        (task,) = claims.claim(Task.objects.all())
        assert (presence.is_alive(task.worker), task.attempts) == (True, 1)
        shutil.rmtree(settings.HOME / "processes")
        claims.requeue_abandoned(blame=True)

    assert File.objects.get().status == "new"


@pytest.mark.parametrize("intact", [0, 4096])
def test_a_scrambled_broker_is_made_again(kindred, tmp_path, intact):
    with kindred.serve():
        pass
    broker = kindred.home / "broker.sqlite3"
    for path in kindred.home.glob("broker.sqlite3-*"):
        path.unlink()
    broker.write_bytes(broker.read_bytes()[:intact] + b"scrambled" * 5000)

    with kindred.serve(copy_faces(tmp_path / "photos", people=[1])):
        wait_until(lambda: len(kindred.query("SELECT id FROM people_face")) == 6)
        shutil.rmtree(kindred.home / "processes")
        wait_until(lambda: list(kindred.home.glob("processes/*.worker")))


def test_so_is_one_that_is_scrambled_while_serving(kindred, tmp_path):
    server = kindred.start(photos := copy_faces(tmp_path / "photos", people=[1]))
    try:
        wait_until(lambda: len(kindred.query("SELECT id FROM people_face")) == 6)
        for path in kindred.home.glob("broker.sqlite3*"):
            with suppress(FileNotFoundError), path.open("r+b") as file:
                file.write(b"scrambled" * 2000)
        copy_faces(photos, people=[2])
        wait_until(lambda: len(kindred.query("SELECT id FROM people_face")) == 12)
    finally:
        server.stop()
