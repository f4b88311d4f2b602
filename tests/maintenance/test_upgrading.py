"""A library that the first release made opens whole in this one. That release's code makes it."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db.migrations.recorder import MigrationRecorder
from huggingface_hub.utils import httpx

from benchmarks.harness.product import ROOT, Kindred
from benchmarks.harness.samples import att_faces
from benchmarks.harness.services import new_postgres_database
from photoapp.maintenance import upgrading
from photoapp.maintenance.databases import sqlite_file
from tests.library.archives import snapshot
from tests.making import copy_faces
from tests.videos.clips import live_photo, shot, write

FIRST_RELEASE = "313b2f2"
SIDECAR = """<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" dc:description="Harbour walk"
 xmlns:exif="http://ns.adobe.com/exif/1.0/" exif:DateTimeOriginal="2001-02-03T04:05:06"
 exif:GPSLatitude="48,51.5N" exif:GPSLongitude="2,17.6E" dc:subject="boats"/>
</rdf:RDF></x:xmpmeta>"""
PYAV_18 = """
import av
opening = av.open
av.open = lambda file, *rest, metadata_errors=None, **options: opening(
    file, *rest, **options, **({"metadata_errors": 0} if "failed" in str(file) else {})
)
"""
"""It reads videos as the PyAV of its day did, but for one, on which it fails as it does today."""
KILL_AT = """
import os, signal
from django.db.migrations.recorder import MigrationRecorder
record, left = MigrationRecorder.record_applied, [{count}]
def record_or_die(*arguments):
    if arguments[0].connection.alias == "default":
        left[0] -= 1
    return record(*arguments) if left[0] else os.kill(os.getpid(), signal.SIGKILL)
MigrationRecorder.record_applied = record_or_die
from photoapp.__main__ import main
main()
"""


@dataclass
class Released:
    kindred: Kindred
    """Its code, on its library."""
    backup: Path
    exported: list
    addresses: dict


@pytest.fixture(scope="module")
def first_release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first-release")
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("needs a clone with the project's history")
    subprocess.run(["tar", "x"], cwd=folder, input=archive.stdout, check=True)
    (folder / "sitecustomize.py").write_text(PYAV_18)
    return folder


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def released(request, first_release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    photos = copy_faces(folder / "photos")
    (extras := photos / "extras").mkdir()
    live_photo(extras)
    snapshot().save(extras / "tagged.jpg")
    (extras / "tagged.jpg.xmp").write_text(SIDECAR)
    write(extras / "party.mp4", shot(1, 6))
    write(extras / "failed.mp4", shot(1, 7))
    old = Kindred(
        folder / "home",
        command=[sys.executable, first_release / "manage.py"],
        DATABASE_URL=new_database(request.param),
        PYTHONPATH=str(first_release),
        PRIVATE_UPLOAD=str(att_faces() / "s5/1.pgm"),
    )
    assert "Unexpected TypeError" in old.run("scan", photos).stderr
    life = Path(__file__).with_name("first_release_life.py")
    lived = old.run("shell", "-c", f"import runpy; runpy.run_path({str(life)!r})")
    old.run("backup", folder / "backup")
    return Released(old, folder / "backup", old.export(), json.loads(lived.stdout.splitlines()[-1]))


def new_database(kind):
    return new_postgres_database() if kind == "postgresql" else ""


def portable(records, home):
    """Uploads lie inside the home, so their paths go with it."""
    return {record["path"].replace(str(home), ""): record | {"path": ""} for record in records}


def test_the_library_opens_whole_even_after_a_kill_in_mid_upgrade(released):
    old = released.kindred
    new = Kindred(old.home, DATABASE_URL=old.env["DATABASE_URL"])

    for count in (1, 3):
        command = [sys.executable, "-c", KILL_AT.format(count=count), "export"]
        assert subprocess.run(command, env=new.env, cwd=ROOT, capture_output=True).returncode == -9
        assert old.export() == released.exported

    assert_whole(new, released)


def test_its_backup_restores_whole_into_the_other_database(released, tmp_path):
    other = "sqlite" if released.kindred.env["DATABASE_URL"] else "postgresql"
    new = Kindred(tmp_path / "home", DATABASE_URL=new_database(other))

    new.run("restore", released.backup)

    assert_whole(new, released)


def assert_whole(kindred, released):
    before, after = portable(released.exported, released.kindred.home), kindred.export()
    assert {
        path: {field: record[field] for field in before[path]}
        for path, record in portable(after, kindred.home).items()
    } == before
    kindred.run("shell", "-c", UNDO_EVERYTHING)

    kindred.run("scan")
    for path, record in portable(kindred.export(), kindred.home).items():
        assert record["status"] == "ok"
        if path.endswith("failed.mp4"):
            assert len(record["faces"]) == 1
        else:
            assert said(record) == said(before[path])

    with kindred.serve() as server:
        assert_pages(server.url, released.addresses)
    shutil.rmtree(kindred.home / "renditions", ignore_errors=True)
    assert "All is well" in kindred.run("doctor").stdout


UNDO_EVERYTHING = """
from photoapp.people import ledger
from photoapp.people.models import Decision, Face
groups = lambda: {face.pk: face.person_id for face in Face.objects.all()}
before, in_force = groups(), list(Decision.objects.filter(undone=None))
ledger.restate.restate_everything()
assert groups() == before
for decision in in_force:
    ledger.undo(decision, None)
for folder in ("s2", "s3", "s4"):
    faces = Face.objects.filter(photo__files__directory__endswith=folder, photo__name__contains="1")
    assert not faces.filter(person=None), folder
for decision in in_force:
    ledger.redo(decision)
assert groups() == before
"""


def said(record):
    names = [(face["id"], face["name"]) for face in record["faces"] if face["confirmed"]]
    return names, [record[field] for field in ("taken", "taken_source", "width", "lat")]


def submit(client, address, **data):
    client.get(address)
    data["csrfmiddlewaretoken"] = client.cookies["kindred_csrf"]
    return client.post(address, data=data)


def assert_pages(url, addresses):
    def visitor(name=None, **cookies):
        client = httpx.Client(base_url=url, cookies=cookies, trust_env=False, timeout=60)
        if name:
            assert submit(
                client, "/login/", username=name, password=f"{name}'s long password"
            ).is_redirect
        return client

    def tiles(client, address):
        return len(set(re.findall(r"/(\d+)/thumbnail.jpg", client.get(address).text)))

    mum, ben, zoe, gran = (
        visitor(kindred_session=addresses["session"]),
        visitor("Ben"),
        visitor("Zoë"),
        visitor(),
    )
    assert [each.get("/admin/family/").status_code for each in (mum, ben)] == [200, 403]
    assert zoe.get("/review/").status_code == 403
    assert [each.get(addresses["private"]).status_code for each in (ben, mum, zoe)] == [
        200,
        404,
        404,
    ]
    assert "Anna" in zoe.get(addresses["person"]).text
    assert tiles(zoe, addresses["smart album"]) == tiles(zoe, "/search/?q=Anna") == 6
    assert tiles(zoe, addresses["album"]) == 2
    assert [tiles(each, "/albums/favourites/") for each in (ben, mum)] == [1, 0]
    assert [tiles(mum, f"/albums/{shelf}/") for shelf in ("archive", "trash")] == [1, 1]
    assert [tiles(zoe, f"/search/?q={word}") for word in ("lighthouse", "boats", "Paris")] == [
        1
    ] * 3
    assert "Harbour walk" in zoe.get(addresses["tagged"]).text
    assert f"{addresses['live']}video" in zoe.get(addresses["live"]).text
    assert tiles(zoe, "/search/?q=videos") == 2
    history = mum.get("/history/").text
    assert all(line in history for line in ("as not Anna", "Søren", "Mistake", "/redo/"))
    assert gran.get(addresses["link"]).is_redirect
    submit(gran, f"{addresses['link']}unlock/", password="sesame")
    assert tiles(gran, addresses["link"]) == 2
    assert tiles(mum, "/search/?q=1984") == 1
    mum.post("/corrections/1/undo/", data={"csrfmiddlewaretoken": mum.cookies["kindred_csrf"]})
    assert tiles(mum, "/search/?q=1984") == 0
    for each in addresses["suspended"]:
        signed = {"csrfmiddlewaretoken": mum.cookies["kindred_csrf"]}
        assert mum.post(each["reversal"], data=signed).is_redirect
        assert [gran.get(link).status_code for link in each["links"]] == [404, 404]
        device = visitor(kindred_session=each["session"])
        assert device.get("/account/").is_success == each["stays logged in"]


KEEP_PRIVATE = """
from photoapp.accounts.models import Member
from photoapp.uploads.privacy import keep_private
for name in ("Ben", "Cai"):
    keep_private({photos!r} + "/" + name, Member.objects.create(username=name))
"""
CAPTIONS_SEEN = """
from photoapp.accounts.models import Member
from photoapp.library.access import visible_photos
for member in Member.objects.order_by("pk"):
    print(member, sorted(visible_photos(member).values_list("name", "caption")))
"""


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_what_was_private_stays_so_and_copies_are_parted(first_release, tmp_path, database):
    photos, url = tmp_path / "photos", new_database(database)
    for path, backdrop in {"ours": 1, "Ben/copy": 1, "Ben/both": 2, "Cai/too": 2}.items():
        (photos / path).parent.mkdir(exist_ok=True)
        snapshot(backdrop=backdrop).save(photos / f"{path}.jpg")
    (photos / "Ben/copy.jpg.xmp").write_text(SIDECAR)
    command = [sys.executable, first_release / "manage.py"]
    old = Kindred(tmp_path / "home", command, DATABASE_URL=url, PYTHONPATH=str(first_release))
    old.run("scan", photos)
    old.run("shell", "-c", KEEP_PRIVATE.format(photos=str(photos)))
    (photos / "Ben").rename(photos / "Ben, renamed")

    new = Kindred(old.home, DATABASE_URL=url)
    new.run("scan")

    assert new.run("shell", "-v0", "-c", CAPTIONS_SEEN).stdout.splitlines() == [
        "Ben [('both.jpg', ''), ('copy.jpg', 'Harbour walk'), ('ours.jpg', '')]",
        "Cai [('ours.jpg', ''), ('too.jpg', '')]",
    ]


def test_a_running_release_is_not_upgraded_under_its_feet(first_release, tmp_path):
    command = [sys.executable, first_release / "manage.py"]
    old = Kindred(tmp_path / "home", command, PYTHONPATH=str(first_release))

    with old.serve():
        new = Kindred(old.home, DATABASE_URL=old.env["DATABASE_URL"])
        assert "older Kindred is serving" in new.refusal("export")


def test_a_new_library_has_the_tables_that_its_migrations_give(tmp_path, django_db_blocker):
    def shape(database):
        look, cursor, found = database.introspection, database.cursor(), {}
        for table in look.table_names(cursor):
            columns = look.get_table_description(cursor, table)
            rules = look.get_constraints(cursor, table).values()
            found[table] = (
                {(each.name, each.type_code, each.null_ok, each.default) for each in columns},
                sorted(map(repr, rules)),
            )
        return found, set(MigrationRecorder(database).applied_migrations())

    with (
        django_db_blocker.unblock(),
        sqlite_file(tmp_path / "new") as new,
        sqlite_file(tmp_path / "migrated") as migrated,
    ):
        upgrading.migrate(new)
        call_command("migrate", database=migrated.alias, verbosity=0)
        assert shape(new) == shape(migrated)
