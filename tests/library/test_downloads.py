import io
import os
from datetime import datetime
from zipfile import BadZipFile, ZipFile

import pytest
from PIL import Image

from photoapp.library.models import Photo
from tests.browse.browsing import make_album, read, tiles
from tests.making import import_folder

ODD = os.fsdecode(b"caf\xe9 100%")


def fill(root, *names):
    for number, name in enumerate(names):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        Image.effect_noise((64, 48 + number), 80).save(root / name, "JPEG")
    import_folder(root)
    return [(root / name).read_bytes() for name in names]


def test_an_album_is_streamed_whole_with_names_that_unpack_anywhere(as_viewer, tmp_path):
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
    assert sum(map(len, pieces)) == int(response["Content-Length"])
    assert response["Content-Disposition"].endswith("Zo%C3%AB%E2%80%99s%20_best____.zip")


@pytest.mark.parametrize(
    ("pieces_sent", "disturb"),
    [
        (1, lambda path: path.unlink()),
        (1, lambda path: path.write_bytes(b"shorter")),
        (2, lambda path: path.write_bytes(path.read_bytes() + b"longer")),
        (2, lambda path: path.write_bytes(path.read_bytes()[::-1])),
    ],
)
def test_a_file_that_goes_or_changes_on_the_way_fails_the_download(
    as_viewer, tmp_path, pieces_sent, disturb
):
    fill(tmp_path / "photos", "one.jpg")
    response = as_viewer.get(f"/albums/{make_album(Photo.objects.all()).pk}/download/")
    sent = [next(response.streaming_content) for _ in range(pieces_sent)]
    disturb(tmp_path / "photos/one.jpg")
    received = b"".join([*sent, *response.streaming_content])

    assert len(received) < int(response["Content-Length"])
    with pytest.raises(BadZipFile):
        ZipFile(io.BytesIO(received))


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
