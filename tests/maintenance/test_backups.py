import os
import shutil
import sqlite3
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from benchmarks.harness.product import Kindred
from benchmarks.harness.samples import att_faces
from benchmarks.harness.services import new_postgres_database, wait_until
from photoapp.accounts.models import Member
from photoapp.maintenance.backups import copy_files
from photoapp.uploads.layout import uploads_home
from photoapp.uploads.receiving import Upload
from tests.making import copy_faces

LIVE_A_LITTLE = """
from pathlib import Path
from photoapp.accounts.models import Member
from photoapp.people import answers
from photoapp.people.ledger import decide
from photoapp.people.models import Person
from photoapp.uploads.storing import store

member = Member.objects.create(username="Mum")
store(member, Path("{upload}"), "sent.pgm", private=False, modified_ns=10**18)
with decide(member) as entry:
    group = Person.objects.first()
    answers.name(entry, answers.Answer(list(group.faces.all()[:2]), person=group, name="Zoë"))
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A library with a name and an upload, and a backup taken while it was being served."""
    folder = tmp_path_factory.mktemp("source")
    kindred = Kindred(folder / "home")
    kindred.run("scan", copy_faces(folder / "photos"))
    upload = shutil.copy(att_faces() / "s5/1.pgm", kindred.home / "arrived")
    kindred.run("shell", "-c", LIVE_A_LITTLE.format(upload=upload))
    kindred.run("scan")
    with kindred.serve() as server:
        wait_until(lambda: is_healthy(server))
        kindred.run("backup", folder / "backup")
        assert "Stop the server first" in kindred.refusal("restore", folder / "backup")
    return kindred, folder / "backup"


def is_healthy(server):
    try:
        return urlopen(f"{server.url}/health").read()
    except HTTPError:
        return False


def portable_export(kindred):
    """Uploads lie inside the home, so their paths go with it."""
    records = [r | {"path": r["path"].replace(str(kindred.home), "")} for r in kindred.export()]
    return sorted(records, key=lambda record: record["path"])


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_restored_backup_exports_the_same(source, tmp_path, database):
    original, backup = source
    url = new_postgres_database() if database == "postgresql" else ""
    restored = Kindred(tmp_path / "home", DATABASE_URL=url)

    restored.run("restore", backup)

    exported = portable_export(restored)
    assert exported == portable_export(original)
    assert "Zoë" in {face["name"] for record in exported for face in record["faces"]}
    assert len(list(restored.home.glob("uploads/**/sent.pgm"))) == 1
    # It carries on from there, and its own backup replaces it without loss.
    assert restored.run("scan", copy_faces(tmp_path / "more", [6], [1])).stdout.startswith("20 ")
    grown = restored.export()
    restored.run("backup", tmp_path / "second")
    assert "is kept in" in restored.run("restore", tmp_path / "second").stdout
    assert restored.export() == grown


def test_a_damaged_library_is_set_aside_by_a_restore(source, tmp_path):
    broken = Kindred(tmp_path / "home", DATABASE_URL="")
    broken.home.mkdir()
    (broken.home / "library.sqlite3").write_bytes(b"ruined" * 1000)

    assert "Cannot open the library" in broken.refusal("export")
    assert "19 photos" in broken.run("restore", source[1]).stdout


def wipe_a_page(database):
    """Damage that opening the database does not notice."""
    with closing(sqlite3.connect(database)) as opened:
        (page,) = opened.execute("SELECT rootpage FROM sqlite_master WHERE name = 'people_chip'")
        (size,) = opened.execute("PRAGMA page_size").fetchone()
    with database.open("r+b") as file:
        file.seek((page[0] - 1) * size)
        file.write(bytes(size))


def test_a_damaged_empty_or_other_library_never_replaces_the_backup(source, tmp_path):
    kindred, backup = Kindred(tmp_path / "home", DATABASE_URL=""), tmp_path / "backup"
    kindred.run("restore", source[1])
    kindred.run("backup", backup)
    good = (backup / "library.sqlite3").read_bytes()

    wipe_a_page(kindred.home / "library.sqlite3")
    assert "The backup failed" in kindred.refusal("backup", backup)
    assert "Restore a backup" in kindred.refusal("doctor")
    assert "damaged-" in kindred.run("restore", backup).stdout
    (kindred.home / "secret-key").write_text("that of another library")
    assert "another library" in kindred.refusal("backup", backup)
    (kindred.home / "library.sqlite3").unlink()
    assert "is empty" in kindred.refusal("backup", backup)

    assert (backup / "library.sqlite3").read_bytes() == good
    wipe_a_page(backup / "library.sqlite3")
    assert "is damaged" in kindred.refusal("restore", backup)


def test_a_ruined_upload_does_not_cost_its_good_copy(tmp_path):
    uploads, backup = tmp_path / "uploads", tmp_path / "backup"
    uploads.mkdir()
    for name in ("ruined.jpg", "touched.jpg"):
        (uploads / name).write_text("whole")
    copy_files(uploads, backup / "uploads")

    (uploads / "ruined.jpg").write_text("")
    os.utime(uploads / "touched.jpg", (0, 0))
    copy_files(uploads, backup / "uploads")

    kept = {path.name: path.read_text() for path in backup.glob("replaced/*/*")}
    assert kept == {"ruined.jpg": "whole"}


def test_unfinished_uploads_are_left_out(library, tmp_path):
    half = Upload(Member(pk=1), "key", "a.jpg", size=8, modified_ns=0, private=False).partial
    half.parent.mkdir(parents=True)
    half.write_text("half")

    copy_files(uploads_home(), tmp_path / "backup")

    assert not (tmp_path / "backup").exists()


def test_what_is_not_a_whole_backup_is_refused(source, kindred, tmp_path):
    cut, newer = (shutil.copytree(source[1], tmp_path / name) for name in ("cut", "newer"))
    with (cut / "library.sqlite3").open("r+b") as database:
        database.truncate(50_000)
    with closing(sqlite3.connect(newer / "library.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (NULL, 'people', '9999_x', '2030-01-01')"
        )

    assert "is damaged" in kindred.refusal("restore", cut)
    assert "newer Kindred" in kindred.refusal("restore", newer)
    assert "not a finished Kindred backup" in kindred.refusal("restore", tmp_path)
    assert "neither empty nor" in kindred.refusal("backup", tmp_path)


def test_an_upgrade_copies_the_library_first(source, kindred):
    kindred.run("restore", source[1])
    kindred.run("migrate", "sessions", "zero")

    assert "It was copied to" in kindred.run("export").stderr

    (copy,) = kindred.home.glob("backups/*-before-upgrade")
    assert "19 photos" in kindred.run("restore", copy).stdout
