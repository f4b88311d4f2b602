"""Our own faults are loud, what failed is tried again, and every cache can be made anew."""

import shutil

import pytest
from django.db import DatabaseError, connection, transaction

from clustering.types import quiet
from photoapp.base.errors import will_pass
from photoapp.formats.video import encoding
from photoapp.ingest import importing, reading, recovery
from photoapp.ingest.scanning import scan_folder
from photoapp.jobs import presence
from photoapp.jobs.queue import MAX_ATTEMPTS
from photoapp.library import backlog
from photoapp.library.folders import add_folder
from photoapp.library.models import File, Photo
from photoapp.videos import looking
from photoapp.videos.copying import copy_path, copy_videos
from tests.making import copy_faces, import_folder
from tests.product import ROOT
from tests.services import wait_until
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
    recovery.resume()
    with monkeypatch.context() as patch:
        patch.setattr(module, name, fail)
        import_with_videos(root)
        copy_videos(quiet)
    assert all("fault in Kindred" in as_admin.get(page).text for page in ("/", "/albums/"))
    assert "fault in Kindred" not in as_member.get("/").text

    monkeypatch.setattr(recovery, "_fingerprint", lambda: b"newer")
    recovery.resume()
    import_with_videos(root)
    copy_videos(quiet)

    assert "fault in Kindred" not in as_admin.get("/").text
    assert [photo.faces.count() for photo in Photo.objects.all()] == [1, 1]
    assert copy_path(Photo.objects.get(kind="video")).exists()


def test_a_restart_alone_reads_no_broken_file_again(library, tmp_path):
    (tmp_path / "photos").mkdir()
    (tmp_path / "photos/empty.jpg").touch()
    recovery.resume()
    import_folder(tmp_path / "photos")

    recovery.resume()

    assert not backlog.waiting().exists()


def test_a_statement_that_the_database_rejects_is_not_waited_out(library):
    columns = ", ".join(["1"] * 3000)
    with pytest.raises(DatabaseError) as rejected, transaction.atomic():
        connection.cursor().execute(f"SELECT {columns}")

    assert not will_pass(rejected.value)


def test_deleting_the_processes_folder_blames_no_photo(library, settings, tmp_path):
    scan_folder(add_folder(copy_faces(tmp_path / "photos", people=[1], pictures=[1])), quiet)

    for _ in range(MAX_ATTEMPTS + 1):
        assert backlog.claim_files()
        assert presence.is_alive(File.objects.get().worker)
        shutil.rmtree(settings.HOME / "processes")
        backlog.requeue_abandoned(blame=True)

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
