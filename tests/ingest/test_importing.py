import logging
import shutil
from pathlib import Path

import pytest
from PIL import Image

from benchmarks.harness.samples import att_faces
from clustering.types import quiet
from photoapp.accounts.models import Member
from photoapp.ingest import reading
from photoapp.ingest.scanning import scan_folder
from photoapp.jobs import claims, tasks
from photoapp.jobs.claims import MAX_ATTEMPTS
from photoapp.jobs.models import Task
from photoapp.jobs.schedule import stages
from photoapp.jobs.shifts import work_shift
from photoapp.library.folders import add_folder
from photoapp.library.models import File, Photo
from photoapp.people.models import Face, Reclustering
from photoapp.uploads.privacy import keep_private
from tests.making import copy_faces, dead_process, finish_work, import_folder

pytestmark = pytest.mark.usefixtures("library")


@pytest.fixture
def reads(monkeypatch):
    """The names of the files that are read."""
    att_faces()
    names, open_file = [], Path.open
    monkeypatch.setattr(
        Path,
        "open",
        lambda path, mode="r", *rest, **options: (
            (mode == "rb" and names.append(path.name)) or open_file(path, mode, *rest, **options)
        ),
    )
    return names


def test_each_file_is_read_once_and_a_rescan_reads_none(tmp_path, reads):
    photos = copy_faces(tmp_path / "photos", people=[1], pictures=[1, 2])

    import_folder(photos)
    import_folder(photos)

    assert [name for name in reads if name.endswith(".pgm")] == ["1.pgm", "2.pgm"]


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "gif", "tiff", "bmp", "pgm", "heic"])
def test_each_format_yields_its_face(tmp_path, suffix):
    (tmp_path / "photos").mkdir()
    Image.open(att_faces() / "s1/1.pgm").save(tmp_path / "photos" / f"face.{suffix}")

    import_folder(tmp_path / "photos")

    assert Face.objects.count() == 1


def test_a_copy_is_the_same_photo(tmp_path):
    photos = copy_faces(tmp_path / "photos", people=[1], pictures=[1])
    shutil.copy(photos / "s1/1.pgm", photos / "copy.pgm")

    import_folder(photos)

    assert (File.objects.count(), Photo.objects.count(), Face.objects.count()) == (2, 1, 1)


def test_a_file_that_kills_its_worker_is_set_aside_alone(tmp_path, monkeypatch):
    scan_folder(add_folder(copy_faces(tmp_path / "photos", people=[1])), quiet)
    decode, poison = reading.decode, (att_faces() / "s1/3.pgm").read_bytes()

    def decode_or_die(data, **options):
        if data == poison:
            raise SystemExit
        return decode(data, **options)

    monkeypatch.setattr(reading, "decode", decode_or_die)
    for _ in range(MAX_ATTEMPTS + 6):
        try:
            finish_work()
        except SystemExit:
            Task.objects.exclude(worker="").update(worker=dead_process())
            claims.requeue_abandoned(blame=True)

    assert not tasks.is_importing()
    assert [file.name for file in File.objects.exclude(status="ok")] == ["3.pgm"]
    assert "crashed" in File.objects.get(status="unreadable").reason


def test_a_new_photo_joins_its_person_without_a_reclustering(tmp_path):
    import_folder(copy_faces(tmp_path / "photos"))
    runs = Reclustering.objects.count()

    import_folder(copy_faces(tmp_path / "photos", people=[2], pictures=[7]))

    theirs = [
        file.photo.faces.get() for file in File.objects.all() if file.path.parent.name == "s2"
    ]
    assert len(theirs) == 7
    assert {face.person_id for face in theirs} == {theirs[0].person.pk}
    assert Reclustering.objects.count() == runs


def test_a_family_copy_does_not_show_a_private_files_name(tmp_path):
    for path in (tmp_path / "mine/secret.pgm", tmp_path / "ours/shared.pgm"):
        path.parent.mkdir()
        shutil.copy(att_faces() / "s1/1.pgm", path)
    keep_private(tmp_path / "mine", Member.objects.create(username="Ben"))

    import_folder(tmp_path / "mine")
    import_folder(tmp_path / "ours")

    assert dict(Photo.objects.values_list("private", "name")) == {
        True: "secret.pgm",
        False: "shared.pgm",
    }


def test_the_log_says_which_file_failed_and_why(tmp_path, caplog):
    (tmp_path / "photos").mkdir()
    (tmp_path / "photos/empty.jpg").touch()

    with caplog.at_level(logging.INFO, "photoapp.ingest.importing"):
        import_folder(tmp_path / "photos")

    file = File.objects.get()
    assert f"Could not read {file.path}: {file.reason}" in caplog.messages


def test_workers_share_out_the_last_files(tmp_path):
    photos = copy_faces(tmp_path / "photos", people=[1], pictures=range(1, 8))
    scan_folder(add_folder(photos), quiet)

    assert [work_shift(stages()["import"], workers=2) for _ in range(4)] == [4, 2, 1, 0]
