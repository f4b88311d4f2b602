"""Each file keeps what it says, and the photo is derived from them all."""

import shutil

from photoapp.ingest.scanning import remove_folder
from photoapp.library.models import Folder, Photo, queue_reading
from photoapp.people.changes import photos_changed
from tests.formats.files import bag, dng, xmp
from tests.library.archives import file_at, snapshot
from tests.making import finish_work, import_folder
from tests.videos.clips import live_photo


def tag(path, word):
    path.with_suffix(".xmp").write_bytes(xmp(bag("dc:subject", word)))


def keywords():
    return Photo.objects.get().keywords


def test_copies_keep_their_own_words_and_the_photo_follows_each(root):
    snapshot().save(first := root / "a.jpg")
    second = shutil.copy(first, root / "b.jpg")
    tag(first, "Beach"), tag(second, "Dog")
    import_folder(root)
    assert [file_at(path).facts["keywords"] for path in (first, second)] == [["Beach"], ["Dog"]]

    tag(first, "Sea")
    import_folder(root)
    assert keywords() == ["Dog", "Sea"]

    Photo.objects.update(keywords=[])
    photos_changed([Photo.objects.get().pk])
    assert keywords() == ["Dog", "Sea"]


def test_a_move_without_the_sidecar_keeps_the_words_until_they_are_revised(root):
    snapshot().save(path := root / "a.jpg")
    tag(path, "Beach")
    import_folder(root)

    moved = path.rename(root / "moved.jpg")
    import_folder(root)
    assert keywords() == ["Beach"]

    tag(moved, "Dog")
    import_folder(root)
    assert keywords() == ["Dog"]


def test_raw_files_and_clips_lie_in_one_stack(root):
    live_photo(root)
    (root / "IMG_1.dng").write_bytes(dng(snapshot()))
    import_folder(root)
    (top,) = Photo.objects.filter(top=None)

    assert dict(top.stacked_files.values_list("role", "name")) == {
        "raw": "IMG_1.dng",
        "clip": "other name.MOV",
    }


def test_words_outlast_their_folder_and_a_reread_and_do_not_return_once_dropped(root, tmp_path):
    snapshot().save(path := root / "a.jpg")
    tag(path, "Beach")
    import_folder(root)
    (new := tmp_path / "new").mkdir()
    import_folder((moved := path.rename(new / "a.jpg")).parent)

    remove_folder(Folder.objects.get(path=str(root)))
    queue_reading([file_at(moved).pk])
    finish_work()
    assert keywords() == ["Beach"]

    tag(moved, "Dog")
    import_folder(new)
    moved.with_suffix(".xmp").rename(new / "b.xmp"), moved.rename(new / "b.jpg")
    import_folder(new)
    (new / "b.xmp").unlink()
    import_folder(new)
    (new / "b.jpg").rename(new / "c.jpg")
    import_folder(new)
    assert keywords() == []
