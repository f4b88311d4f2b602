"""Hidden and deleted photos lie among the rest in Apple's bundles, so none is entered."""

import re
import shutil

import pytest
from django.urls import reverse

from photoapp.library import walking
from photoapp.library.models import File, Folder
from tests.browse.browsing import tiles
from tests.formats.files import encode
from tests.library.archives import name_faces, names_in, snapshot
from tests.making import import_folder

BUNDLE = "Photos Library.photoslibrary"
HOW = "Export Unmodified Originals"


def fill(folder):
    folder.mkdir(parents=True)
    (folder / "a.jpg").write_bytes(encode())


@pytest.mark.parametrize("named", ["", "{}", "{}/originals"])
@pytest.mark.parametrize("bundle", [BUNDLE, "A.PhotosLibrary", "i.photolibrary", "A.aplibrary"])
def test_a_bundle_is_passed_over_and_the_page_says_how_to_export(as_admin, root, bundle, named):
    fill(root / bundle / "originals/0")
    for _ in range(2):
        import_folder(root / named.format(bundle))
    assert not File.objects.exists() and Folder.objects.get().problem == ""
    page = as_admin.get(reverse("folders")).text
    assert f"Passed over {root / bundle}." in page and HOW in page


def test_the_advice_goes_with_the_bundle_and_a_like_name_is_read(as_admin, root):
    fill(root / BUNDLE)
    fill(root / f"{BUNDLE} export")
    import_folder(root)
    shutil.rmtree(root / BUNDLE)
    import_folder(root)
    assert tiles(as_admin, "/") == ["a.jpg"]
    assert HOW not in as_admin.get(reverse("folders")).text


@pytest.mark.parametrize("named", ["", f"{BUNDLE}/originals"])
def test_photos_once_imported_from_one_leave_and_keep_their_names(
    as_admin, root, named, monkeypatch
):
    (inside := root / BUNDLE / "originals/F00D.jpg").parent.mkdir(parents=True)
    snapshot(1, 5).save(inside, quality=90)
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(walking, "APPLE_LIBRARY", re.compile("(?!)"))
        import_folder(root / named)
    name_faces(inside, "Anna", "Ben")

    import_folder(root / named)
    assert tiles(as_admin, "/") == [] and Folder.objects.get().problem == ""

    shutil.copy(inside, root / "Exported.jpg")
    import_folder(root)
    assert tiles(as_admin, "/") == ["Exported.jpg"]
    assert names_in(root / "Exported.jpg") == ["Anna", "Ben"]


def test_scan_says_how_to_export_and_succeeds(kindred, tmp_path):
    fill(tmp_path / "Pictures" / BUNDLE / "originals")
    ran = kindred.run("scan", tmp_path / "Pictures")
    assert BUNDLE in ran.stdout and HOW in ran.stdout and "Skipped" not in ran.stderr
