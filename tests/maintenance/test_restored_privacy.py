"""A restore shows the family nothing that was hidden after the backup, or after its first run."""

import pytest

from benchmarks.harness.product import Kindred
from tests.making import copy_faces

UPLOAD = """
import shutil
from pathlib import Path
from django.conf import settings
from photoapp.accounts.models import Member
from photoapp.uploads.storing import store
member, _ = Member.objects.get_or_create(username="Ben")
arrived = shutil.copy({source!r}, settings.HOME / "arrived")
store(member, Path(arrived), {name!r}, private={private}, modified_ns=10**18)
"""
MOVE = """
from photoapp.accounts.models import Member
from photoapp.library.models import File
from photoapp.uploads.privacy import keep_private, move_uploads
ids = File.objects.filter(name={name!r}).values_list("pk", flat=True)
move_uploads(Member.objects.get(), ids, private={private})
if {folder!r}:
    keep_private({folder!r}, Member.objects.get())
"""


def privacy(kindred):
    present = (record for record in kindred.export() if record["status"] == "ok")
    return sorted((record["path"].rpartition("/")[2], record["private"]) for record in present)


@pytest.mark.parametrize("refreshed", [True, False])
def test_what_was_hidden_stays_hidden(kindred, tmp_path, refreshed):
    faces = copy_faces(tmp_path / "faces", people=[1]) / "s1"
    folder = copy_faces(tmp_path / "photos", people=[2], pictures=[1]) / "s2"

    def upload(number, name, private):
        return UPLOAD.format(source=str(faces / f"{number}.pgm"), name=name, private=private)

    kindred.run("scan", folder.parent)
    kindred.run("shell", "-c", upload(1, "hidden.pgm", False) + upload(2, "ours.pgm", False))
    kindred.run("scan")
    kindred.run("backup", tmp_path / "backup")
    hide = MOVE.format(name="hidden.pgm", private=True, folder=str(folder))
    kindred.run("shell", "-c", hide + upload(3, "newer.pgm", True))
    if refreshed:
        kindred.run("backup", tmp_path / "backup")
        kindred = Kindred(tmp_path / "elsewhere")

    kindred.run("restore", tmp_path / "backup")
    assert [name for name, private in privacy(kindred) if not private] == ["ours.pgm"]
    kindred.run("scan")

    assert privacy(kindred) == [
        ("1.pgm", True),
        ("hidden.pgm", True),
        ("newer.pgm", True),
        ("ours.pgm", False),
    ]


SHARE = """
from photoapp.accounts.models import Member
from photoapp.albums.models import Album
from photoapp.sharing.models import ShareLink
ben = Member.objects.create(username="Ben")
ShareLink.objects.create(creator=ben, album=Album.objects.create(title="Surprise", creator=ben))
"""
TAKE_BACK = """
from photoapp.albums.models import Album
from photoapp.sharing.models import ShareLink
Album.objects.update(private=True)
ShareLink.objects.get().revoke()
Member.objects.update(logouts=1)
"""


def test_so_do_albums_links_and_files_that_left_a_private_folder(kindred, tmp_path):
    photos = copy_faces(tmp_path / "photos", people=[1], pictures=[1, 4])
    kindred.run("scan", photos)
    kindred.run("shell", "-c", SHARE)
    kindred.run("backup", tmp_path / "backup")
    mine = copy_faces(photos, people=[2], pictures=[2, 3]) / "s2"
    kindred.run("shell", "-c", MOVE.format(name="", private=True, folder=str(mine)) + TAKE_BACK)
    kindred.run("scan")
    (mine / "2.pgm").rename(photos / "stray.pgm")
    (photos / "s1/4.pgm").rename(mine / "4.pgm")
    kindred.run("scan")

    kindred.run("restore", tmp_path / "backup")
    assert [name for name, private in privacy(kindred) if not private] == ["1.pgm"]
    kindred.run("scan")

    assert [name for name, private in privacy(kindred) if private] == [
        "3.pgm",
        "4.pgm",
        "stray.pgm",
    ]
    assert kindred.query("SELECT logouts FROM accounts_member") == [(1,)]
    assert kindred.query("SELECT private FROM albums_album") == [(True,)]
    assert kindred.query("SELECT revoked FROM sharing_sharelink") == [(True,)]
