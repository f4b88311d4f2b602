import pytest

from photoapp.library.access import visible_photos
from photoapp.library.models import File, Folder
from photoapp.people.models import Person
from tests.making import copy_faces, finish_work, import_folder
from tests.uploads.sending import picture, send


def seen_by(*clients):
    return [visible_photos(client.user).count() for client in clients]


def last_undo(response):
    return list(response.context["messages"])[-1].extra_tags


@pytest.fixture
def photos(library, tmp_path):
    """Two pictures each of two people, in the folders s2 and s3."""
    import_folder(copy_faces(tmp_path / "photos", people=(2, 3), pictures=(1, 2)))
    return tmp_path / "photos"


def keep_private(admin, path, client):
    return admin.post("/private/", {"path": path, "member": client.user.pk}, follow=True)


def test_a_private_upload_can_be_shown_to_the_family_and_taken_back(as_member, as_admin):
    send(as_member, picture(), private=True)
    finish_work()
    chosen = {"photos": File.objects.get().photo_id, "next": "/upload/"}
    as_admin.post("/upload/show/", chosen)
    assert seen_by(as_member, as_admin) == [1, 0]

    shown = as_member.post("/upload/show/", chosen, follow=True)
    assert seen_by(as_member, as_admin) == [1, 1]

    as_member.post(last_undo(shown))
    assert seen_by(as_member, as_admin) == [1, 0]
    assert File.objects.get().path.read_bytes() == picture()


def test_hiding_an_upload_owns_up_when_the_family_has_a_copy(as_member, tmp_path):
    send(as_member, picture())
    finish_work()
    chosen = {"photos": File.objects.get().photo_id, "next": "/upload/"}
    (tmp_path / "photos").mkdir()
    (tmp_path / "photos" / "copy.bmp").write_bytes(picture())
    import_folder(tmp_path / "photos")

    assert "hold copies" in as_member.post("/upload/hide/", chosen, follow=True).text


@pytest.mark.parametrize(("folder", "left"), [("s2", 2), (".", 0)])
def test_a_folder_made_private_leaves_the_familys_view(photos, as_admin, as_member, folder, left):
    keep_private(as_admin, photos / folder, as_member)
    import_folder(photos)

    assert seen_by(as_member, as_admin) == [4, left]
    assert sum(Person.objects.values_list("size", flat=True)) == left


def test_only_its_owner_shows_a_folder_to_the_family_or_undoes_that(photos, as_admin, as_member):
    keep_private(as_admin, photos / "s2", as_member)
    address = f"/private/{as_member.user.folders.get().pk}/open/"
    assert as_admin.post(address).status_code == 404

    undo = last_undo(as_member.post(address, follow=True))
    assert as_admin.post(undo).status_code == 404
    assert seen_by(as_admin) == [4]

    as_member.post(undo)
    assert seen_by(as_admin) == [2]


@pytest.mark.parametrize("way", [".", "s2", "s2/../s3", "../link"])
def test_the_admin_cannot_take_over_a_private_folder(photos, as_admin, as_member, way):
    (photos.parent / "link").symlink_to(photos)
    keep_private(as_admin, photos, as_member)

    assert "Uncle keeps that folder private" in keep_private(as_admin, photos / way, as_admin).text
    assert seen_by(as_admin) == [0]


def test_a_member_cannot_take_the_familys_folder_or_open_up_their_private_uploads(
    photos, as_member
):
    send(as_member, picture(), private=True)

    keep_private(as_member, photos, as_member)
    as_member.post(f"/private/{as_member.user.folders.get().pk}/open/")

    assert Folder.objects.get(path=str(photos)).owner is None
    assert as_member.user.folders.count() == 1
