import errno
import os
import shutil
import stat
from datetime import datetime
from pathlib import Path

import pytest
from django.utils import timezone
from hypothesis import HealthCheck, given
from hypothesis import settings as examples
from hypothesis import strategies as st

from photoapp.library.access import visible_photos
from photoapp.library.models import File, Folder, Photo
from photoapp.uploads import receiving
from photoapp.uploads.layout import places_for, uploads_home
from tests.making import finish_work, import_folder
from tests.uploads.sending import picture, send, send_piece

SAVED = {"saved": "Saved", "is_new": True}


def on_disk():
    return {path.name: path.read_bytes() for path in uploads_home().rglob("*") if path.is_file()}


def test_an_upload_becomes_a_photo_with_the_date_of_its_file(as_member, as_viewer):
    modified = datetime(2011, 3, 4, 5, 6)

    assert send(as_member, picture(), modified=int(modified.timestamp()) * 1000) == SAVED
    finish_work()

    (photo,) = visible_photos(as_viewer.user)
    assert (photo.name, photo.taken) == ("a.bmp", modified)
    assert f"/photos/{photo.pk}/thumbnail.jpg" in as_member.get("/upload/").text


def test_it_is_acknowledged_only_after_the_file_and_its_directory_are_flushed(
    as_member, monkeypatch
):
    flushed = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.append(os.fstat(descriptor)))

    send(as_member, picture())

    path = File.objects.get().path
    assert {path.stat().st_ino, path.parent.stat().st_ino} <= {found.st_ino for found in flushed}
    assert len(picture()) in [found.st_size for found in flushed if stat.S_ISREG(found.st_mode)]


@examples(derandomize=True, max_examples=20, deadline=None, suppress_health_check=HealthCheck)
@given(st.lists(st.integers(0, 3), max_size=8))
def test_pieces_that_are_repeated_or_early_never_garble_a_file(as_member, order):
    content = picture(File.objects.count())[-400:]
    fields = {"key": f"{File.objects.count():032x}"}

    for number in [*order, 0, 1, 2, 3]:
        answer = send_piece(as_member, content, 100 * number, 100 * number + 100, **fields)
        if "saved" in answer:
            break

    assert answer == SAVED
    assert File.objects.latest("pk").path.read_bytes() == content


def test_two_members_with_one_key_do_not_mix_their_pieces(as_member, as_admin):
    send_piece(as_member, picture(1), 0, 2000)

    assert send_piece(as_admin, picture(2), 2000) == {"offset": 0}


def test_a_name_that_is_taken_never_overwrites(as_member):
    for seed in range(3):
        send(as_member, picture(seed))

    assert on_disk() == {"a.bmp": picture(0), "a (2).bmp": picture(1), "a (3).bmp": picture(2)}


@given(st.text(st.characters(exclude_categories=["Cs"]), max_size=400) | st.just("../../x"))
@examples(derandomize=True, deadline=None)
def test_any_name_gives_a_visible_file_inside_the_root(name):
    place = next(places_for(f"{name}.JPG", Folder(path="/root")))

    assert place.parent.parent == Path("/root")
    assert place.suffix == ".JPG"
    assert not place.name.startswith(".")
    assert len(os.fsencode(place.name)) <= 255


@pytest.mark.parametrize("imported", [False, True])
def test_a_duplicate_is_recognised_under_any_name(as_member, as_admin, imported):
    send(as_admin, picture())
    if imported:
        finish_work()

    assert send(as_member, picture(), name="b.bmp")["saved"] == "Already in the family’s library"
    assert list(on_disk()) == ["a.bmp"]


def test_a_copy_that_has_vanished_since_the_scan_is_no_duplicate(as_member, tmp_path):
    (tmp_path / "photos").mkdir()
    (tmp_path / "photos" / "a.bmp").write_bytes(picture())
    import_folder(tmp_path / "photos")
    (tmp_path / "photos" / "a.bmp").unlink()

    assert send(as_member, picture()) == SAVED


@pytest.mark.parametrize("private", [False, True])
def test_someone_elses_private_photo_is_never_called_a_duplicate(as_member, as_admin, private):
    send(as_member, picture(), private=True)
    finish_work()

    answer = send(as_admin, picture(), private=private)

    assert answer == send(as_admin, picture(1), private=private)


def test_uploading_a_trashed_photo_brings_it_back(as_member):
    send(as_member, picture())
    finish_work()
    Photo.objects.update(trashed=timezone.now())

    send(as_member, picture())

    assert visible_photos(as_member.user).count() == 1


def test_a_retry_after_a_crash_before_the_row_was_made_keeps_one_file(as_member):
    send(as_member, picture())
    File.objects.all().delete()

    assert send(as_member, picture()) == SAVED
    assert list(on_disk()) == [File.objects.get().name]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name": "notes.txt"}, "not a kind of photo"),
        ({"size": 0}, "empty"),
        ({"size": receiving.MAX_FILE_BYTES + 1}, "limit of 20 GB"),
        ({"size": 10}, "changed"),
        ({"key": "../../secret-key"}, "garbled"),
    ],
)
def test_a_refusal_says_why_and_leaves_nothing(as_member, fields, reason):
    assert reason in send_piece(as_member, picture(), **fields)["refused"]
    assert not on_disk()


@pytest.mark.parametrize("noticed", ["beforehand", "while writing"])
def test_a_full_disk_is_named_and_the_upload_works_once_there_is_room(
    as_member, monkeypatch, noticed
):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    send_piece(as_member, picture(), 0, 1000)
    with monkeypatch.context() as patch:
        if noticed == "beforehand":
            patch.setattr(receiving, "SPARE_BYTES", 2 * shutil.disk_usage(uploads_home()).free)
        else:
            patch.setattr(os, "fsync", fail)
        assert "disk is full" in send_piece(as_member, picture(), 1000)["refused"]

    assert (on_disk(), File.objects.count()) == ({}, 0)
    assert send_piece(as_member, picture(), 1000) == {"offset": 0}
    assert send_piece(as_member, picture()) == SAVED


def test_an_abandoned_upload_is_cleared_away(as_member, monkeypatch):
    send_piece(as_member, picture(), 0, 1000)
    monkeypatch.setattr(receiving, "ABANDONED_SECONDS", -1)

    send(as_member, picture(1))

    assert list(on_disk()) == ["a.bmp"]


def test_the_uploader_hears_of_a_file_that_turns_out_unreadable(as_member):
    send(as_member, b"These are words.", name="words.jpg")
    finish_work()

    assert File.objects.get().reason in as_member.get("/upload/").text
