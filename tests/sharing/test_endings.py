"""What has ended stays ended, says why, and is not kept by the visitor's browser."""

from datetime import date

import pytest

from photoapp.albums.models import Album
from photoapp.library.models import Photo
from photoapp.sharing.models import ShareLink
from tests.making import make_photo
from tests.sharing.test_links import make_album, share

LAPSES = [("role/viewer", "made a viewer"), ("close", "account was closed")]


def do_and_undo(admin, member, change):
    page = admin.post(f"/admin/family/{member.user.pk}/{change}/", follow=True)
    admin.post(list(page.context["messages"])[-1].extra_tags)
    member.user.refresh_from_db()
    member.force_login(member.user)


def press(client, button):
    return client.post(f"/links/{ShareLink.objects.get().pk}/{button}/", follow=True)


@pytest.mark.parametrize(("change", "why"), LAPSES)
def test_links_end_for_good_with_their_makers_right(as_member, as_admin, client, change, why):
    album = make_album(make_photo())
    link = share(as_member, album)

    do_and_undo(as_admin, as_member, change)

    assert client.get(link).status_code == 404
    for reader in (as_member, as_admin):
        listed = reader.get("/links/").text
        assert why in listed
        assert link not in listed
    assert client.get(share(as_member, album)).status_code == 200


@pytest.mark.parametrize("change", dict(LAPSES))
def test_undoing_a_revocation_cannot_revive_one(as_member, as_admin, client, change):
    link = share(as_member, make_album(make_photo()))
    press(as_member, "revoke")
    do_and_undo(as_admin, as_member, change)

    assert "cannot be brought back" in press(as_member, "restore").text
    assert client.get(link).status_code == 404


def test_a_change_between_member_and_admin_ends_no_link(as_member, as_admin, client):
    link = share(as_member, make_album(make_photo()))

    do_and_undo(as_admin, as_member, "role/admin")

    assert client.get(link).status_code == 200


@pytest.mark.parametrize(
    ("ending", "why"),
    [({"revoked": True}, "was revoked"), ({"last_day": date(2020, 5, 1)}, "was 1 May 2020")],
)
def test_an_ended_link_is_listed_with_why(as_member, ending, why):
    share(as_member, make_album(make_photo()))
    ShareLink.objects.update(**ending)

    assert why in as_member.get("/links/").text


def test_a_link_can_be_revoked_while_its_album_is_deleted(as_member, as_admin, client):
    link = share(as_member, make_album(make_photo()))
    Album.objects.update(deleted=True)
    assert "/revoke/" in as_admin.get("/links/").text

    press(as_admin, "revoke")
    Album.objects.update(deleted=False)

    assert client.get(link).status_code == 404


def test_a_browser_keeps_no_page_and_asks_before_it_reuses_a_picture(as_member, client, couple):
    photo = Photo.objects.get()
    link = share(as_member, make_album(photo), gives_originals="on")
    for page in ("", "all.zip", f"{photo.pk}/", f"{photo.pk}/original"):
        assert "no-store" in client.get(link + page)["Cache-Control"]
    picture = f"{link}{photo.pk}/thumbnail.jpg"
    first = client.get(picture)
    asking = {"If-None-Match": first["ETag"]}
    assert first["Cache-Control"] == "private, no-cache"
    assert client.get(picture, headers=asking).status_code == 304
    assert "no-store" in client.get(picture, headers={"Accept": "text/html"})["Cache-Control"]

    press(as_member, "revoke")

    assert client.get(picture, headers=asking).status_code == 404
