import fcntl
import shutil
import sqlite3
from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from benchmarks.harness.product import Kindred
from benchmarks.harness.services import wait_until
from clustering.types import quiet
from photoapp.base import disk
from photoapp.maintenance import backups, nightly
from photoapp.maintenance.models import Backups
from tests.library.archives import fingerprint
from tests.making import copy_faces, make_photo


@pytest.fixture
def clock(library, settings, monkeypatch, django_db_blocker):
    """A library with a photo, at 23:00. The copy itself is tested on a real server, below."""
    make_photo()
    (settings.HOME / "secret-key").write_text("key")
    now = [timezone.make_aware(datetime(2027, 3, 1, 23))]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    monkeypatch.setattr(backups, "copy_database", lambda source, target: None)

    def run_after(**span):
        now[0] += timedelta(**span)
        if due := nightly.is_due():
            nightly.back_up_tonight(quiet)
        return due

    with django_db_blocker.unblock():  # For the copy's own connection.
        yield run_after


def test_a_server_copies_the_database_unasked_and_the_copy_restores(kindred, tmp_path):
    kindred.run("scan", copy_faces(tmp_path / "photos", people=[1]))

    with kindred.serve():
        (copy,) = wait_until(lambda: list(kindred.home.glob("backups/*-nightly/library.sqlite3")))

    assert "6 photos" in Kindred(tmp_path / "other").run("restore", copy.parent).stdout


def test_a_restored_library_leaves_the_backup_folder_alone(kindred, tmp_path):
    kindred.run("scan", copy_faces(tmp_path / "photos", people=[1]))
    choose = (
        f"nightly.choose_folder(Path({str(tmp_path / 'usb')!r})); nightly.back_up_tonight(print)"
    )
    imports = "from pathlib import Path; from photoapp.maintenance import nightly"
    kindred.run("shell", "-c", f"{imports}; {choose}")
    kindred.run("backup", tmp_path / "usb")
    before, trial = fingerprint(tmp_path / "usb"), Kindred(tmp_path / "trial")

    trial.run("restore", tmp_path / "usb")
    with trial.serve():
        wait_until(lambda: trial.query("SELECT id FROM maintenance_backups WHERE problem <> ''"))

    assert fingerprint(tmp_path / "usb") == before


@pytest.mark.parametrize("place", ["home/backups/x-nightly", "loop/x"])
def test_a_folder_that_will_not_do_is_refused(as_admin, tmp_path, place):
    (tmp_path / "loop").symlink_to(tmp_path / "loop")

    assert 'role="alert"' in as_admin.post("/admin/backups/", {"folder": tmp_path / place}).text


def test_once_a_night_and_a_few_are_kept(clock):
    assert [clock(hours=hours) for hours in (0, 3, 2, 12)] == [True, False, True, False]
    assert all(clock(days=1) for _ in range(7))
    assert [copy.name[:10] for copy in nightly.copies()] == [
        f"2027-03-0{d}" for d in range(9, 4, -1)
    ]


def test_a_clock_that_jumps_back_neither_stops_nor_prunes_the_copies(clock):
    assert all(clock(days=1) for _ in range(5))

    assert clock(days=-2000)

    assert nightly.copies()[-1].name.startswith("2021")


def test_the_admin_sets_a_folder_and_hears_when_its_drive_is_away(clock, as_admin, tmp_path):
    drive = tmp_path / "usb/kindred"
    assert "whole path" in as_admin.post("/admin/backups/", {"folder": "usb"}).text
    assert "neither empty" in as_admin.post("/admin/backups/", {"folder": tmp_path}).text
    assert "Cannot write" in as_admin.post("/admin/backups/", {"folder": drive}).text
    drive.parent.mkdir()
    as_admin.post("/admin/backups/", {"folder": f'"{drive}"'})
    assert clock(seconds=1)
    assert (drive / "library.sqlite3").exists()
    first = Backups.get().last_full
    assert "none yet" not in as_admin.get("/admin/backups/").text

    shutil.move(drive.parent, tmp_path / "away")
    assert clock(days=1)
    assert "plugged in" in as_admin.post("/admin/backups/", {"folder": drive}).text
    assert not drive.exists()
    assert Backups.get().last_full == first
    assert "The last backup failed" in as_admin.get("/people/").text

    shutil.move(tmp_path / "away", drive.parent)
    assert [clock(minutes=40) for _ in range(3)] == [False, True, False]
    assert "The last backup failed" not in as_admin.get("/people/").text


def test_sqlite_never_opens_a_file_on_the_share(clock, tmp_path, monkeypatch):
    opened, connect = [], sqlite3.dbapi2.connect

    def record(database, **options):
        opened.append(str(database))
        return connect(database, **options)

    monkeypatch.setattr(sqlite3.dbapi2, "connect", record)
    backups.back_up(tmp_path / "share")

    assert opened
    assert not any(str(tmp_path / "share") in path for path in opened)


def test_a_mac_is_asked_for_a_full_flush(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, command: asked.append(command))

    disk.flush(tmp_path)

    assert asked == [51]
