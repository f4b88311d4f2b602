import json
import os
import shutil
from pathlib import Path

import pytest

from clustering.types import quiet
from photoapp.accounts.models import Member
from photoapp.albums.models import Album
from photoapp.base.errors import Refusal
from photoapp.ingest import scanning
from photoapp.ingest.scanning import scan_folder
from photoapp.library.fields import escaped
from photoapp.library.folders import add_folder, checked
from photoapp.library.models import File, Folder, Photo
from photoapp.library.originals import present_file
from photoapp.library.walking import is_reached
from photoapp.maintenance.export import records
from photoapp.uploads.privacy import give_up, keep_private
from tests.formats.files import bag, encode, scene, xmp
from tests.library.archives import file_at, photo_at
from tests.making import finish_work, import_folder


def put(root, *names):
    """A different small picture under each name."""
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(encode(scene(), comment=os.fsencode(root / name)))


def statuses(root):
    return {str(file.path.relative_to(root)): file.status for file in File.objects.all()}


def test_litter_and_kindreds_home_are_skipped(root, settings):
    settings.HOME = root / "kindred"
    litter = ["@eaDir/a.jpg/thumb.jpg", "._a.jpg", "$RECYCLE.BIN/a.jpg", "x/#recycle/a.jpg"]
    put(root, "a.jpg", ".Trash-1000/a.jpg", "Previews.lrdata/a.dng", "kindred/a.jpg", *litter)
    import_folder(root)
    import_folder(root)
    assert statuses(root) == {"a.jpg": "ok"}
    with pytest.raises(Refusal, match="own files"):
        checked(settings.HOME)


def test_a_backup_among_the_photos_is_skipped(root):
    put(root, "a.jpg", "Backup/uploads/private/b.jpg", "Backup/kindred-backup.json")
    import_folder(root)
    assert statuses(root) == {"a.jpg": "ok"}
    assert not is_reached(root / "Backup/uploads/private", root)


def test_a_root_inside_a_skipped_folder_stays_a_root(root, settings):
    settings.HOME = root / "kindred"
    put(root, "kindred/uploads/a.jpg", "b.jpg")
    import_folder(root / "kindred/uploads")
    import_folder(root)
    assert statuses(root) == {"kindred/uploads/a.jpg": "ok", "b.jpg": "ok"}


def test_links_and_pipes_are_never_opened(root):
    put(root.parent, "photos/a.jpg", "outside/secret.jpg")
    (root / "loop").symlink_to(root)
    (root / "way out").symlink_to(root.parent / "outside")
    (root / "link.jpg").symlink_to(root.parent / "outside/secret.jpg")
    os.mkfifo(root / "pipe.jpg")
    import_folder(root)
    assert statuses(root) == {"a.jpg": "ok"}


def test_a_link_made_after_the_scan_is_not_followed(root):
    put(root.parent, "photos/sub/a.jpg", "outside/a.jpg")
    scan_folder(add_folder(root), quiet)
    shutil.rmtree(root / "sub")
    (root / "sub").symlink_to(root.parent / "outside")
    finish_work()
    assert not Photo.objects.exists()


def test_any_name_that_the_disk_allows(root):
    names = [
        "caf\udce9/\udcff.JPG",
        "new\nline.jpg",
        "%s <b>'\".jpeg",
        "é" * 125 + ".jpg",
        ".a.jpg",
    ]
    put(root, *names)
    import_folder(root)
    exported = [json.loads(json.dumps(record)) for record in records()]
    assert {record["path"] for record in exported} == {str(root / name) for name in names}
    assert {record["status"] for record in exported} == {"ok"}


@pytest.mark.parametrize("seconds", [-1e9, 0, 1.2e10])
def test_any_time_that_the_disk_allows(root, seconds):
    put(root, "a.jpg")
    os.utime(root / "a.jpg", (0, seconds))
    import_folder(root)
    assert present_file(Photo.objects.get()).name == "a.jpg"


def test_a_folder_that_cannot_be_listed_marks_nothing(root, monkeypatch):
    put(root, "a.jpg", "locked/deep/b.jpg", "locked out/c.jpg")
    import_folder(root)
    shutil.rmtree(root / "locked out")
    scandir = os.scandir

    # Tests may run as root, whom no permission stops.
    def refuse(path):
        if Path(path).name == "locked":
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refuse)
    import_folder(root)
    assert statuses(root) == {
        "a.jpg": "ok",
        "locked/deep/b.jpg": "ok",
        "locked out/c.jpg": "missing",
    }
    assert Folder.objects.get().problem == "locked: Permission denied."


def test_an_unplugged_drive_inside_a_root_marks_nothing(root):
    put(root, "a.jpg", "usb/b.jpg")
    import_folder(root)
    Folder.objects.update(drives=[escaped(root / "usb")])
    (root / "usb/b.jpg").unlink()
    for _ in range(2):
        import_folder(root)
        assert file_at(root / "usb/b.jpg").status == "ok"
    assert Folder.objects.get().problem.startswith("usb: It is empty or absent")


def test_a_scan_of_one_part_leaves_the_rest_alone(root):
    put(root, "a/deep/1.jpg", "a b/2.jpg", "ab/3.jpg", "4.jpg")
    import_folder(root)
    for name in ("a", "a b", "ab"):
        shutil.rmtree(root / name)
    scan_folder(Folder.objects.get(), quiet, within=str(root / "a"))
    assert [name for name, status in statuses(root).items() if status != "ok"] == ["a/deep/1.jpg"]


def test_a_file_still_being_written_waits(root, monkeypatch):
    put(root, "a.jpg")
    monkeypatch.setattr(scanning, "SETTLE_SECONDS", 3600)
    assert scan_folder(add_folder(root), quiet, settle=True) == [str(root)]
    assert not File.objects.exists()


def test_a_sidecar_that_arrives_changes_or_breaks(root):
    put(root, "a.jpg")
    import_folder(root)
    for word in ("Beach", "Mountain"):
        (root / "a.xmp").write_bytes(xmp(bag("dc:subject", word)))
        import_folder(root)
        assert Photo.objects.get().keywords == [word]

    (root / "a.xmp").write_bytes(b"<x:xmp")
    import_folder(root)
    assert Photo.objects.get().keywords == ["Mountain"]
    assert file_at(root / "a.jpg").status == "ok"
    assert "a.xmp was left out" in file_at(root / "a.jpg").reason


def test_a_takeout_photo_repeated_across_albums_is_one_photo(root):
    record = {"photoTakenTime": {"timestamp": "1500000000"}, "people": [{"name": "Zoë"}]}
    for folder, title in (("Photos from 2017", None), ("Paris-17", "Paris/17"), ("Best", "Best")):
        (root / folder).mkdir()
        (root / folder / "a.jpg").write_bytes(encode())
        if title:
            (root / folder / "metadata.json").write_text(json.dumps({"title": title}))
    (root / "Paris-17/a.jpg.supplemental-metadata.json").write_text(json.dumps(record))

    import_folder(root)

    photo = Photo.objects.get()
    assert (photo.taken.year, photo.taken_source, photo.people_hints) == (2017, "takeout", ["Zoë"])
    assert sorted(Album.objects.values_list("title", flat=True)) == ["Best", "Paris/17"]


def test_a_wider_root_takes_over_but_never_a_private_one(root):
    put(root, "2019/a.jpg", "mine/b.jpg")
    import_folder(root / "2019")
    keep_private(root / "mine", Member.objects.create(username="Ben"))
    import_folder(root)
    import_folder(root / "mine")
    assert sorted(Path(folder.path).name for folder in Folder.objects.all()) == ["mine", "photos"]
    assert (photo_at(root / "2019/a.jpg").private, photo_at(root / "mine/b.jpg").private) == (0, 1)


def test_a_part_of_a_root_becomes_private_and_is_given_back(root):
    put(root, "a.jpg", "mine/deep/b.jpg")
    import_folder(root)
    mine = keep_private(root / "mine", Member.objects.create(username="Ben"))
    import_folder(root)
    assert [photo.name for photo in Photo.objects.filter(private=True, missing=False)] == ["b.jpg"]

    give_up(mine)
    assert (Folder.objects.count(), Photo.objects.filter(private=False).count()) == (1, 2)


def test_files_that_were_away_for_a_moment_are_read_at_the_next_scan_of_their_part(root):
    put(root, "a/1.jpg")
    scan_folder(folder := add_folder(root), quiet)
    away = (root / "a").rename(root / "b")
    finish_work()
    away.rename(root / "a")

    scanning.scan(quiet, folder.pk, escaped(root / "a"))
    finish_work()

    assert statuses(root) == {"a/1.jpg": "ok"}
