import errno
import os
import shutil
from pathlib import Path

from photoapp.maintenance import checkup
from photoapp.people import answers
from photoapp.people.models import Chip, Face, Person
from tests.library.archives import snapshot
from tests.making import copy_faces, finish_work, import_folder, say


def test_it_names_missing_changed_and_decayed_files(kindred, tmp_path):
    photos = copy_faces(tmp_path / "photos", people=[2]) / "s2"
    kindred.run("scan", photos)
    shutil.rmtree(kindred.home / "renditions")
    healthy = kindred.run("doctor").stdout
    assert "Made 6 thumbnails again.\nAll is well." in healthy

    (photos / "1.pgm").unlink()
    (photos / "2.pgm").rename(photos / "moved.pgm")
    for name in ("3.pgm", "4.pgm"):
        before = (photos / name).stat()
        (photos / name).write_bytes((photos / name).read_bytes()[:-1] + b"\xff")
    os.utime(photos / "4.pgm", ns=(before.st_atime_ns, before.st_mtime_ns))
    (photos / "5.pgm").write_bytes(b"")
    result = kindred.run("doctor", check=False)

    assert result.returncode == 1
    assert [
        line.replace(f"{photos}/", "") for line in result.stdout.splitlines() if ".pgm" in line
    ] == [
        "Changed, and read again: 3.pgm",
        "Changed, and read again: 5.pgm",
        "Missing: 1.pgm",
        "Damaged: 5.pgm: The file is empty.",
        "Damaged: 4.pgm: Its bytes changed, though its size and time did not.",
    ]


def test_it_lists_a_truncated_jpeg_and_remakes_a_zeroed_thumbnail(kindred, tmp_path):
    (photos := tmp_path / "photos").mkdir()
    snapshot(1).save(path := photos / "a.jpg")
    kindred.run("scan", photos)
    (thumbnail,) = kindred.home.glob("renditions/*/*-thumbnail.jpg")
    sound = thumbnail.read_bytes()
    for ruined in (bytes(len(sound)), sound[:1000] + bytes(4096) + sound[5096:]):
        thumbnail.write_bytes(ruined)
        assert "Made 1 thumbnail again" in kindred.run("doctor").stdout
        assert thumbnail.read_bytes() == sound

    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    result = kindred.run("doctor", check=False)

    assert (result.returncode, f"Damaged: {path}" in result.stdout) == (1, True)


def test_files_on_a_dead_share_are_not_changed(library, tmp_path, monkeypatch):
    import_folder(copy_faces(tmp_path / "photos", people=[2]))

    def fail(path, **_):
        raise OSError(errno.ESTALE, "Stale file handle")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "stat", fail)
        patch.setattr(Path, "lstat", fail)
        patch.setattr(os, "lstat", fail)
        changed = checkup.changed_files()
    assert changed == []


def test_everything_derived_comes_back_from_the_decisions(library, tmp_path):
    import_folder(copy_faces(tmp_path / "photos", people=[3]))
    group = Person.objects.get()
    say(answers.name, person=group, faces=list(group.faces.all()), name="Anna")
    Person.objects.update(name="", size=0, portrait=None)
    Face.objects.update(person=None, confirmed=False, vector=b"")
    Chip.objects.all().delete()

    checkup.rebuild_records()
    finish_work()

    anna = Person.objects.get(name="Anna")
    assert (anna.size, anna.confirmed_size, Chip.objects.count()) == (6, 6, 6)
    assert len(anna.portrait.vector) > 0
