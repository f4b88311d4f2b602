import io
import os
from datetime import datetime
from zipfile import ZipFile

from PIL import Image

from photoapp.albums import downloads
from photoapp.library.models import Photo
from tests.albums.browsing import make_album, read, tiles
from tests.making import import_folder

ODD = os.fsdecode(b"caf\xe9 100%")


def fill(root, *names):
    for number, name in enumerate(names):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        Image.effect_noise((64, 48 + number), 80).save(root / name, "JPEG")
    import_folder(root)
    return [(root / name).read_bytes() for name in names]


def test_an_album_is_streamed_whole_with_names_that_unpack_anywhere(
    as_viewer, tmp_path, monkeypatch
):
    monkeypatch.setattr(downloads, "BLOCK_SIZE", 256)
    names = ["a/x.jpg", "b/X.JPG", "c/x (2).jpg", "c/..\\up?.jpg", f"{ODD}.jpg", "gone.jpg"]
    originals = fill(tmp_path / "photos", *names)
    (tmp_path / "photos/gone.jpg").unlink()
    Photo.objects.update(taken=datetime(1950, 1, 1))
    album = make_album(Photo.objects.all(), 'Zoë’s "best"\r\n/')

    response = as_viewer.get(f"/albums/{album.pk}/download/")
    pieces = list(response.streaming_content)
    archive = ZipFile(io.BytesIO(b"".join(pieces)))

    *pictures, note = archive.namelist()
    assert sorted(map(archive.read, pictures)) == sorted(originals[:-1])
    assert len({name.lower() for name in pictures}) == 5
    assert not set("".join(pictures)) & set("/\\?")
    assert b"gone.jpg" in archive.read(note)
    assert max(map(len, pieces[:-1])) < 512
    assert response["Content-Disposition"].endswith("Zo%C3%AB%E2%80%99s%20_best____.zip")


def test_one_original_is_sent_as_it_is(as_viewer, tmp_path):
    (original,) = fill(tmp_path / "photos", "one.jpg")
    address = f"/photos/{Photo.objects.get().pk}/download/"
    assert as_viewer.get(address).getvalue() == original
    (tmp_path / "photos/one.jpg").unlink()
    assert as_viewer.get(address).status_code == 404


def test_folders_are_browsed_as_they_lie(as_viewer, tmp_path):
    fill(tmp_path / "photos", "top.jpg", "10/a.jpg", f"9/{ODD}/b.jpg", "9/c.jpg", "9 more/d.jpg")

    def folders(address):
        links = read(as_viewer, address).xpath("//*[@class='covers']//a")
        return {" ".join(link.text_content().split()): link.get("href") for link in links}

    top = folders("/albums/folders/")
    assert list(top) == ["9 2 photos", "9 more 1 photo", "10 1 photo"]
    assert tiles(as_viewer, "/albums/folders/") == ["top.jpg"]
    (odd,) = folders(top["9 2 photos"]).values()
    assert tiles(as_viewer, odd) == ["b.jpg"]
