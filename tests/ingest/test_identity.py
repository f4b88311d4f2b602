"""Whatever happens to a file, its photo keeps what was said of it, and no other photo gets that."""

import os
import shutil

import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageOps

from photoapp.ingest import reading
from photoapp.ingest.scanning import remove_folder
from photoapp.library.models import File, Folder, Photo, queue_reading
from photoapp.library.renditions import preview
from photoapp.people import answers
from photoapp.people.models import Constraint, Face, Person
from tests.formats.files import dng, exif, exiftool, stored
from tests.library.archives import (
    faces_in,
    file_at,
    fingerprint,
    name_faces,
    names_in,
    photo_at,
    snapshot,
)
from tests.making import copy_faces, finish_work, import_folder, say


def said():
    faces = Face.objects.order_by("pk")
    return (
        list(faces.values_list("pk", "photo", "person__name", "confirmed", "rejected")),
        list(Constraint.objects.values_list()),
    )


def test_moving_the_whole_archive_loses_nothing_and_decodes_nothing(root, couple, monkeypatch):
    import_folder(copy_faces(root, people=[1], pictures=[2]))
    (other,) = faces_in(root / "s1/2.pgm")
    say(answers.reject, faces=[other], person=Person.objects.get(name="Ben"))
    before = said()
    moved = root.rename(root.with_name("new disk"))

    with monkeypatch.context() as patch:
        patch.delattr(reading, "decode")
        import_folder(moved)
    import_folder(root)

    assert said() == before
    assert names_in(moved / "couple.jpg") == ["Anna", "Ben"]
    assert Image.open(preview(photo_at(moved / "couple.jpg"))).size == (480, 320)
    remove_folder(Folder.objects.get(path=str(root)))
    assert not Photo.objects.filter(missing=True).exists()


def test_emptying_and_restoring_the_root_loses_nothing(root, couple):
    before, away = said(), couple.rename(root.parent / "away.jpg")
    import_folder(root)
    assert file_at(couple).status == "ok"
    assert "plugged in" in Folder.objects.get().problem

    away.rename(couple)
    import_folder(root)
    assert (said(), Folder.objects.get().problem) == (before, "")


def test_a_deleted_file_is_missing_and_comes_back_whole(root, couple):
    import_folder(copy_faces(root, people=[9], pictures=[1]))
    before, away = said(), couple.rename(root.parent / "away.jpg")
    import_folder(root)
    assert (file_at(couple).status, photo_at(couple).missing) == ("missing", True)
    assert Person.objects.get(name="Anna").size == 0

    away.rename(couple)
    import_folder(root)
    assert (said(), photo_at(couple).missing) == (before, False)
    assert Person.objects.get(name="Anna").size == 1


@pytest.mark.parametrize("moved_too", [False, True])
def test_retagging_in_another_program_loses_nothing(root, couple, moved_too):
    before = said()
    exiftool(
        "-overwrite_original", "-Subject=Beach", "-DateTimeOriginal=1999:01:02 03:04:05", couple
    )
    path = couple.rename(root / "renamed.jpg") if moved_too else couple

    import_folder(root)

    photo = Photo.objects.get()
    assert said() == before
    assert (photo.keywords, photo.taken.year, photo.name) == (["Beach"], 1999, path.name)


def test_no_original_is_ever_changed(root, couple):
    copy_faces(root, people=[2], pictures=[1, 2])
    (root / "broken.jpg").write_bytes(b"not a picture")
    before = fingerprint(root)
    import_folder(root)
    name_faces(root / "s2/1.pgm", "Carl")
    for photo in Photo.objects.all():
        preview(photo)
    import_folder(root)
    assert fingerprint(root) == before


def painted_over(image):
    ImageDraw.Draw(image).rectangle((0, 250, 480, 320), "white")
    return image


EDITS = {
    "brightened": (lambda image: ImageEnhance.Brightness(image).enhance(1.3), lambda x, y: (x, y)),
    "grey and smaller": (lambda image: image.convert("L").resize((360, 240)), lambda x, y: (x, y)),
    "painted over": (painted_over, lambda x, y: (x, y)),
    "mirrored": (ImageOps.mirror, lambda x, y: (1 - x, y)),
    "turned": (lambda image: image.rotate(-90, expand=True), lambda x, y: (1 - y, x)),
    "upside down": (lambda image: image.rotate(180), lambda x, y: (1 - x, 1 - y)),
    "straightened": (lambda image: image.rotate(3, Image.Resampling.BICUBIC), lambda x, y: (x, y)),
    "cropped": (
        lambda image: image.crop((0, 40, 432, 240)),
        lambda x, y: (x / 0.9, (y * 320 - 40) / 200),
    ),
}


def centres(path):
    named = (face for face in faces_in(path) if face.confirmed)
    return {face.pk: (face.x + face.w / 2, face.y + face.h / 2) for face in named}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_in_place_keeps_each_name_on_its_face(root, couple, edit):
    change, move = EDITS[edit]
    before = centres(couple)
    change(Image.open(couple)).save(couple)

    import_folder(root)

    assert Photo.objects.count() == 1
    assert centres(couple) == {
        face: pytest.approx(move(*centre), abs=0.05) for face, centre in before.items()
    }


def test_someone_cropped_away_is_still_in_the_photo(root, couple):
    Image.open(couple).crop((0, 0, 260, 320)).save(couple)
    import_folder(root)
    origins = {face.person.name: face.origin for face in faces_in(couple)}
    assert origins == {"Anna": "detected", "Ben": "unseen"}


@pytest.mark.parametrize("backdrop", [0, 1], ids=["same studio", "elsewhere"])
def test_another_picture_under_the_old_name_inherits_nothing(root, couple, backdrop):
    original = couple.read_bytes()
    snapshot(7, 9, backdrop=backdrop).save(couple)
    import_folder(root)
    assert names_in(couple) == [None, None]

    couple.write_bytes(original)
    import_folder(root)
    assert names_in(couple) == ["Anna", "Ben"]
    assert Photo.objects.filter(missing=False).count() == 1


def test_swapped_file_names_swap_their_photos(root, couple):
    other = root / "other.jpg"
    snapshot(7, backdrop=1).save(other)
    import_folder(root)
    couple.rename(root / "spare"), other.rename(couple), (root / "spare").rename(other)

    import_folder(root)

    assert (names_in(other), names_in(couple)) == (["Anna", "Ben"], [None])
    assert not Photo.objects.filter(missing=True).exists()


def test_a_retagged_copy_is_still_a_copy(root, couple):
    copy = shutil.copy(couple, root / "copy.jpg")
    import_folder(root)
    exiftool("-overwrite_original", "-Subject=Beach", copy)
    import_folder(root)
    assert Photo.objects.get().keywords == ["Beach"]


@pytest.mark.parametrize("copy_known_before", [True, False])
def test_a_copy_and_an_edited_original_both_have_the_names(root, couple, copy_known_before):
    copy = shutil.copy(couple, root / "copy.jpg")
    if copy_known_before:
        import_folder(root)
    ImageOps.mirror(Image.open(couple)).save(couple)

    import_folder(root)

    assert (names_in(copy), names_in(couple)) == (["Anna", "Ben"], ["Ben", "Anna"])


def test_every_copy_edited_alike_is_still_one_photo(root, couple):
    shutil.copy(couple, root / "copy.jpg")
    import_folder(root)
    ImageOps.mirror(Image.open(couple)).save(couple)
    shutil.copy(couple, root / "copy.jpg")
    import_folder(root)
    assert (Photo.objects.count(), names_in(couple)) == (1, ["Ben", "Anna"])


def test_a_file_that_turns_unreadable_and_is_restored(root, couple):
    before, original = said(), couple.read_bytes()
    couple.write_bytes(bytes(100))
    import_folder(root)
    assert (file_at(couple).status, photo_at(couple).missing) == ("unreadable", True)

    couple.write_bytes(original)
    import_folder(root)
    assert (said(), photo_at(couple).missing, file_at(couple).reason) == (before, False, "")


def test_a_drive_unplugged_during_the_import_marks_nothing(root, couple):
    queue_reading(File.objects.values_list("pk", flat=True))
    away = root.rename(root.with_name("away"))
    finish_work()
    assert file_at(couple).status == "ok"
    away.rename(root)
    import_folder(root)
    assert names_in(couple) == ["Anna", "Ben"]


@pytest.mark.parametrize("arrival", ["together", "raw first", "jpeg first"])
def test_raw_and_jpeg_are_one_photo_shown_from_the_jpeg(root, arrival):
    raw, jpeg = root / "IMG_1.DNG", root / "img_1.jpg"
    makers = [
        lambda: raw.write_bytes(dng(stored(snapshot(1, 5), 6), 6)),
        lambda: snapshot(1, 5).save(jpeg),
    ]
    first, second = makers[::-1] if arrival == "jpeg first" else makers
    first()
    if arrival != "together":
        import_folder(root)
        name_faces(next(root.iterdir()), "Anna", "Ben")
    second()
    import_folder(root)

    photo = Photo.objects.get()
    assert (photo.files.count(), photo.digest, photo.name) == (2, file_at(jpeg).digest, jpeg.name)
    assert names_in(raw) == ([None, None] if arrival == "together" else ["Anna", "Ben"])


def test_a_raw_and_a_jpeg_of_different_days_are_two_photos(root):
    (root / "IMG_1.dng").write_bytes(dng(snapshot(), DateTimeOriginal="2010:01:01 10:00:00"))
    snapshot(backdrop=1).save(root / "IMG_1.jpg", exif=exif(DateTimeOriginal="2015:01:01 10:00:00"))
    import_folder(root)
    assert Photo.objects.count() == 2


def test_a_copy_never_makes_a_photo_younger(root):
    snapshot().save(root / "a.jpg")
    os.utime(root / "a.jpg", (0, 1e9))
    import_folder(root)
    shutil.copy(root / "a.jpg", root / "b.jpg")
    import_folder(root)
    assert Photo.objects.get().taken.year == 2001
