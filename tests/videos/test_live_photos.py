"""Live Photos and motion photos: how they are paired, played, downloaded and parted."""

import io
from zipfile import ZipFile

import av
import numpy as np
import pytest
from PIL import Image

from benchmarks.working import finish_stages
from photoapp.formats.video import footage
from photoapp.ingest.planning import resume
from photoapp.jobs import tasks
from photoapp.jobs.models import Task
from photoapp.jobs.schedule import stages
from photoapp.library.models import File, Photo
from photoapp.sharing.models import ShareLink
from photoapp.videos.copying import COPY_STAGE, copy_path
from tests.browse.browsing import change, make_album, page_of, read, tiles
from tests.making import import_folder
from tests.videos.clips import RATE, live_photo, ramp, write

PLAIN, EDITED = ("IMG_0100.JPG", "IMG_0100.MOV"), ("IMG_E0100.JPG", "IMG_E0100.MOV")


def scan(root):
    import_folder(root)
    finish_stages(*(name for name, stage in stages().items() if stage.in_scan))


def photo(name):
    return File.objects.get(name=name).photo


def played(client, name):
    return client.get(f"/photos/{photo(name).pk}/video").getvalue()


def unpacked(response):
    archive = ZipFile(io.BytesIO(response.getvalue()))
    return {name: archive.read(name) for name in archive.namelist()}


def test_every_download_holds_the_clip(root, as_member, client):
    live_photo(root, names=PLAIN)
    scan(root)
    still, both = photo(PLAIN[0]), {name: (root / name).read_bytes() for name in PLAIN}
    album = make_album([still])
    link = ShareLink.objects.create(creator=as_member.user, album=album, gives_originals=True)
    (original,) = read(client, f"{link.get_absolute_url()}{still.pk}/").xpath(
        "//a[@aria-label='Download']/@href"
    )
    alone = as_member.get(f"/photos/{still.pk}/download/")

    assert "IMG_0100.zip" in alone["Content-Disposition"]
    assert unpacked(alone) == unpacked(client.get(original)) == both
    assert unpacked(as_member.get(f"/albums/{album.pk}/download/")) == both
    assert unpacked(as_member.post("/photos/download/", {"photos": [still.pk]})) == both

    (root / PLAIN[1]).unlink()
    scan(root)
    assert as_member.get(f"/photos/{still.pk}/download/").getvalue() == both[PLAIN[0]]


def test_halves_keep_one_name_in_a_zip_whatever_else_is_called_so(root, as_member):
    Image.new("RGB", (30, 20)).save(root / PLAIN[0])
    (root / "later").mkdir()
    live_photo(root / "later", names=PLAIN)
    scan(root)
    album = make_album(Photo.objects.filter(top=None).order_by("width"), order="arranged")
    names = list(unpacked(as_member.get(f"/albums/{album.pk}/download/")))
    assert names == ["IMG_0100.JPG", "IMG_0100 (2).JPG", "IMG_0100 (2).MOV"]


def test_a_rotated_live_photo_still_plays(root, as_member):
    live_photo(root, names=PLAIN)
    scan(root)
    Photo.objects.filter(kind="photo").update(turns=1)
    assert read(as_member, page_of(photo(PLAIN[0]))).xpath("//button[.='Live']")
    assert played(as_member, PLAIN[0]) == (root / PLAIN[1]).read_bytes()


def test_a_clip_outlives_its_still_and_goes_under_it_again(root, tmp_path, as_member):
    live_photo(root, names=PLAIN)
    scan(root)
    (root / PLAIN[0]).rename(tmp_path / PLAIN[0])
    scan(root)
    assert tiles(as_member, "/") == [PLAIN[1]]

    (tmp_path / PLAIN[0]).rename(root / "back.jpg")
    scan(root)
    assert tiles(as_member, "/") == ["back.jpg"]
    assert played(as_member, "back.jpg") == (root / PLAIN[1]).read_bytes()

    change(as_member, "trash", [photo("back.jpg")])
    scan(root)
    assert tiles(as_member, "/") == []
    (root / "back.jpg").unlink()
    scan(root)
    assert tiles(as_member, "/") == []


@pytest.mark.parametrize("late", [*PLAIN, *EDITED])
def test_an_edited_clip_goes_with_the_edited_still(root, tmp_path, as_viewer, late):
    live_photo(root, names=PLAIN)
    live_photo(root, names=EDITED, take=1)
    (root / late).rename(tmp_path / late)
    scan(root)
    (tmp_path / late).rename(root / late)
    scan(root)
    assert sorted(tiles(as_viewer, "/")) == [PLAIN[0], EDITED[0]]
    for still, clip in (PLAIN, EDITED):
        assert played(as_viewer, still) == (root / clip).read_bytes()


@pytest.mark.parametrize(
    ("deleted", "left"),
    [
        ([EDITED[0]], [PLAIN[0], EDITED[1]]),
        ([PLAIN[0]], [PLAIN[1], EDITED[0]]),
        ([PLAIN[0], EDITED[1]], [EDITED[0]]),
    ],
)
def test_a_clip_goes_under_another_version_only_if_that_has_none(root, as_viewer, deleted, left):
    live_photo(root, names=PLAIN)
    live_photo(root, names=EDITED, take=1)
    scan(root)
    for name in deleted:
        (root / name).unlink()
    scan(root)
    assert sorted(tiles(as_viewer, "/")) == left


def test_an_upgrade_mends_the_pairs_of_an_imported_library(root, as_viewer):
    live_photo(root, names=PLAIN)
    live_photo(root, names=EDITED, take=1)
    live_photo(root, "another", names=("gone.jpg", "left.mov"), take=2)
    import_folder(root)
    finish_stages("index")
    # As an earlier release left them.
    File.objects.filter(name=EDITED[1]).update(stack=photo(PLAIN[0]))
    Photo.objects.filter(name=EDITED[1]).update(top=photo(PLAIN[0]))
    File.objects.filter(name="gone.jpg").update(status=File.Status.MISSING)
    Photo.objects.filter(name="gone.jpg").update(missing=True)
    (root / "gone.jpg").unlink()
    Task.objects.unfinished().delete()

    resume()
    scan(root)
    assert sorted(tiles(as_viewer, "/")) == [PLAIN[0], EDITED[0], "left.mov"]
    assert played(as_viewer, EDITED[0]) == (root / EDITED[1]).read_bytes()


def pixel_motion_photo(path):
    """Its video has a second track: two stills, larger than the moving picture."""
    video = io.BytesIO()
    with av.open(video, "w", format="mp4") as container:
        tracks = [list(ramp()), [np.zeros((96, 128, 3), np.uint8)] * 2]
        streams = [container.add_stream("libx264", RATE) for _ in tracks]
        for stream, frames in zip(streams, tracks, strict=True):
            stream.cctx.height, stream.cctx.width = frames[0].shape[:2]
        for stream, frames in zip(streams, tracks, strict=True):
            for frame in frames:
                container.mux(stream.encode(av.VideoFrame.from_ndarray(frame, "rgb24")))
            container.mux(stream.encode(None))
    Image.new("RGB", (64, 48), "red").save(path)
    path.write_bytes(path.read_bytes() + video.getvalue())


def frames_in(data):
    with av.open(io.BytesIO(data)) as container:
        return container.streams.video[0].frames


def test_a_motion_photo_plays_its_moving_track(root, as_viewer):
    pixel_motion_photo(root / "PXL_1.MP.jpg")
    scan(root)
    finish_stages(COPY_STAGE)
    assert frames_in(played(as_viewer, "PXL_1.MP.jpg")) == 30


def test_an_upgrade_makes_again_only_the_copies_of_stills(root, as_viewer, monkeypatch):
    pixel_motion_photo(root / "PXL_1.MP.jpg")
    write(root / "tape.avi", ramp(), "mpeg4")
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(footage, "MOST_STILLS", 0, raising=False)
        scan(root)
        finish_stages(COPY_STAGE)
    tasks.of(COPY_STAGE).update(version=1)
    assert frames_in(played(as_viewer, "PXL_1.MP.jpg")) == 2
    sound = copy_path(photo("tape.avi")).stat()

    resume()
    finish_stages(COPY_STAGE)
    assert frames_in(played(as_viewer, "PXL_1.MP.jpg")) == 30
    assert copy_path(photo("tape.avi")).stat().st_ino == sound.st_ino
