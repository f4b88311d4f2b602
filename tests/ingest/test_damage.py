"""Damage is reported and never adopted, and a copy that stalls ends as if it had not."""

import io
import os
import shutil
from datetime import datetime

import numpy as np
import pytest
from django.db import connection
from PIL import Image, ImageEnhance

from benchmarks.harness.samples import reference
from photoapp.formats import dates
from photoapp.library.models import File, Folder, Photo
from photoapp.library.renditions import thumbnail
from photoapp.people.models import Face
from tests.library.archives import file_at, names_in, photo_at, snapshot
from tests.making import import_folder
from tests.videos.clips import ramp, write


def jpeg(image, **options):
    image.save(data := io.BytesIO(), "JPEG", quality=90, **options)
    return data.getvalue()


def cut(data, share):
    return data[: int(len(data) * share)]


def zero_filled(data, share):
    return cut(data, share).ljust(len(data), b"\0")


@pytest.mark.parametrize("spoil", [cut, zero_filled])
@pytest.mark.parametrize("share", [0.1, 0.5, 0.95])
def test_a_ruined_jpeg_is_listed_and_comes_back_whole(root, couple, spoil, share):
    whole, photo = couple.read_bytes(), photo_at(couple)
    picture = thumbnail(photo).read_bytes()

    couple.write_bytes(spoil(whole, share))
    import_folder(root)
    assert (file_at(couple).status, "damaged" in file_at(couple).reason) == ("unreadable", True)
    assert thumbnail(Photo.objects.get()).read_bytes() == picture

    couple.write_bytes(whole)
    import_folder(root)
    assert (photo_at(couple), names_in(couple)) == (photo, ["Anna", "Ben"])
    assert (file_at(couple).status, file_at(couple).reason) == ("ok", "")


def noise(frames, brightness=0):
    """Frames that compress badly, as real ones do."""
    grain = np.random.default_rng(0).integers(0, 40, (frames, 96, 144, 3), np.uint8)
    return np.asarray(snapshot(1).resize((144, 96))) // 2 + grain + np.uint8(brightness)


def make(path, brightness=0):
    if path.suffix == ".dng":
        shutil.copyfile(reference("formats/raw/canon_eos_6d.dng"), path)
    elif path.suffix in (".heic", ".jpg"):
        Image.fromarray(np.vstack(noise(12, brightness))).save(path, quality=90)
    else:
        write(path, noise(60, brightness), "mpeg4" if path.suffix == ".avi" else "libx264")
    return path.read_bytes()


def holed(data, share):
    start, stop = len(cut(data, share - 0.3)), len(cut(data, share))
    return data[:start] + bytes(stop - start) + data[stop:]


@pytest.mark.parametrize("spoil", [cut, zero_filled, holed])
@pytest.mark.parametrize("name", ["a.mts", "a.mkv", "a.dng", "a.heic", "a.jpg"])
def test_so_is_a_file_that_decodes_despite_its_loss(root, name, spoil):
    whole = make(path := root / name)
    import_folder(root)
    digest = photo_at(path).digest

    path.write_bytes(spoil(whole, 0.7))
    import_folder(root)

    assert (file_at(path).status, Photo.objects.get().digest) == ("unreadable", digest)


@pytest.mark.parametrize("spoil", [cut, zero_filled])
@pytest.mark.parametrize("name", ["a.heic", "a.avi", "a.mts"])
def test_a_stalled_overwrite_of_any_kind_ends_as_the_same_item(root, tmp_path, name, spoil):
    make(root / name)
    import_folder(root)
    before, brighter = Photo.objects.get(), make(tmp_path / name, brightness=30)

    for content in (spoil(brighter, 0.3), spoil(brighter, 0.6), brighter):
        (root / name).write_bytes(content)
        import_folder(root)

    assert (Photo.objects.get(), file_at(root / name).status) == (before, "ok")


@pytest.mark.parametrize("spoken_of", [False, True])
def test_an_abandoned_copy_is_forgotten_unless_someone_spoke_of_it(root, couple, spoken_of):
    (root / "new.jpg").write_bytes(cut(jpeg(snapshot(7, backdrop=1)), 0.5))
    import_folder(root)
    Photo.objects.update(caption_corrected=spoken_of)

    (root / "new.jpg").unlink()
    import_folder(root)

    assert Photo.objects.count() == File.objects.count() == 1 + spoken_of


@pytest.mark.parametrize("spoil", [cut, zero_filled])
def test_an_edit_that_stalls_keeps_names_and_caption(root, couple, spoil):
    Photo.objects.update(caption="Our wedding", caption_corrected=True)
    brighter = jpeg(ImageEnhance.Brightness(Image.open(couple)).enhance(1.2))

    for content in (b"", spoil(brighter, 0.3), brighter):
        couple.write_bytes(content)
        import_folder(root)

    assert Photo.objects.values_list("caption", "missing").get() == ("Our wedding", False)
    assert names_in(couple) == ["Anna", "Ben"]


@pytest.mark.parametrize("spoil", [cut, zero_filled])
@pytest.mark.parametrize("known", [False, True])
@pytest.mark.parametrize("progressive", [False, True])
def test_a_new_copy_that_stalls_leaves_no_ghost(root, spoil, known, progressive):
    whole = jpeg(snapshot(1, 5), progressive=progressive)
    if known:
        (root / "first.jpg").write_bytes(whole)

    for content in (spoil(whole, 0.3), spoil(whole, 0.7), whole):
        (root / "new.jpg").write_bytes(content)
        import_folder(root)
        assert ("damaged" in file_at(root / "new.jpg").reason) == (content != whole)

    assert (Photo.objects.count(), Face.objects.count()) == (1, 2)


def test_a_video_that_stalls_leaves_no_ghost(root, tmp_path):
    whole = write(tmp_path / "a.mts", ramp(200)).read_bytes()

    for content in (cut(whole, 0.3), whole):
        (root / "a.mts").write_bytes(content)
        import_folder(root)

    assert Photo.objects.get().duration == pytest.approx(20, abs=0.2)


def dated(path, year):
    exif = Image.Exif()
    exif.get_ifd(0x8769)[0x9003] = f"{year}:05:06 07:08:09"
    snapshot().save(path, exif=exif)
    return path


def test_a_slow_clock_costs_no_date(root, monkeypatch):
    class Slow(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime(2020, 1, 1, tzinfo=tz)

    monkeypatch.setattr(dates, "datetime", Slow)
    dated(root / "a.jpg", 2024)
    import_folder(root)

    assert Photo.objects.get().taken.year == 2024


def test_a_date_in_the_future_is_listed(root):
    dated(root / "a.jpg", 2090)
    import_folder(root)

    assert (Photo.objects.get().taken_source, "future" in File.objects.get().reason) == (
        "file",
        True,
    )


def test_a_very_long_path_does_not_hold_up_its_root(root):
    deep = root.joinpath(*(os.urandom(100).hex() for _ in range(15)))
    deep.mkdir(parents=True)
    snapshot(1).save(deep / "deep.jpg")
    snapshot(2, backdrop=1).save(root / "near.jpg")

    import_folder(root)

    fits = connection.vendor == "sqlite"
    assert Photo.objects.count() == 1 + fits
    assert ("longer than the limit" in Folder.objects.get().problem) != fits
