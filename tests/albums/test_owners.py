"""An album is its owner's alone until they show it to the family."""

import json

import pytest
from django.test import Client

from photoapp.albums.importing import add_to_album
from photoapp.albums.models import Album
from photoapp.sharing.models import ShareLink
from photoapp.uploads.privacy import keep_private
from tests.browse.browsing import change, make_photos, page_of, read, tiles
from tests.formats.files import encode
from tests.making import import_folder, make_photo
from tests.sharing.test_links import share


def gather(client, photos, title="Surprise", **fields):
    change(client, "add", photos, title=title, **fields)
    return Album.objects.latest("pk")


def create(client, title="Surprise", **fields):
    client.post("/albums/new/", {"title": title, "order": "oldest"} | fields)
    return Album.objects.latest("pk")


def edit(client, album, **fields):
    client.post(f"/albums/{album.pk}/edit/", {"title": album.title, "order": "oldest"} | fields)


def listed(client):
    cards = read(client, "/albums/").xpath("//*[@class='covers']/li")
    return sorted(" ".join(card.text_content().split()) for card in cards)


@pytest.mark.parametrize(
    "make",
    [
        create,
        lambda client, **fields: create(client, search="2020", **fields),
        lambda client, **fields: gather(client, make_photos("a"), **fields),
    ],
)
def test_a_new_album_is_the_familys_only_by_choice(as_member, as_admin, make):
    make(as_member)
    make(as_member, audience="me")
    assert listed(as_admin) == []
    assert [card.endswith("Only for you") for card in listed(as_member)] == [True, True]

    make(as_member, audience="family")
    assert [card.endswith("For the family") for card in listed(as_admin)] == [True]


def test_nothing_of_someone_elses_own_album_shows(as_member, as_admin):
    a, b = make_photos("ab")
    album = gather(as_member, [a])
    as_member.post(f"/albums/{album.pk}/share/", {"title": album.title})

    for address in ("/albums/choices/", page_of(a), "/search/suggestions/?q=sur", "/links/"):
        assert "Surprise" in as_member.get(address).text
        assert "Surprise" not in as_admin.get(address).text
    assert [tiles(one, "/search/", q="surprise") for one in (as_member, as_admin)] == [["a"], []]
    for ending in ("", "cover/", "download/", "share/"):
        assert as_admin.get(page_of(album) + ending).status_code == 404
    assert as_admin.get(f"{page_of(a)}?in=album:{album.pk}").status_code == 404
    for ending in ("edit/", "delete/"):
        assert as_admin.post(page_of(album) + ending).status_code == 404
    change(as_admin, "add", [b], album=album.pk)
    assert tiles(as_member, page_of(album)) == ["a"]
    assert f"/{a.pk}/thumbnail" in Client().get(ShareLink.objects.get().get_absolute_url()).text


def test_only_the_owner_chooses_who_sees_it(as_member, as_admin):
    album = gather(as_member, make_photos("a"))
    edit(as_member, album, audience="family")
    assert not read(as_admin, page_of(album)).xpath("//*[@id='edit-album']//*[@name='audience']")

    edit(as_admin, album, audience="me")
    edit(as_admin, album, title="Party")
    assert listed(as_admin) == ["Party 1 photo For the family"]

    edit(as_member, album, audience="me")
    edit(as_member, album)
    assert listed(as_admin) == []


def test_taking_an_album_back_ends_the_links_of_others_for_good(as_member, as_admin):
    album = gather(as_member, make_photos("a"), audience="family")
    links = [share(sharer, album) for sharer in (as_member, as_admin)]

    for audience in ("me", "family"):
        edit(as_member, album, audience=audience)
        assert [Client().get(link).status_code for link in links] == [200, 404]


def test_a_search_that_the_family_sees_draws_on_no_own_album(as_member, as_admin):
    gather(as_member, make_photos("a"))
    saved = create(as_member, "Found", search="surprise")
    assert tiles(as_member, page_of(saved)) == ["a"]
    edit(as_member, saved, search="surprise", audience="family")
    assert tiles(as_admin, page_of(saved)) == []


def test_a_title_in_files_makes_one_album_for_each_owner(as_member, as_admin, as_viewer, tmp_path):
    for name, owner in (("uncle", as_member), ("mum", as_admin), ("family", None)):
        assert listed(as_viewer) == []
        (folder := tmp_path / name / "Rome").mkdir(parents=True)
        (folder / f"{name}.jpg").write_bytes(encode())
        (folder / "metadata.json").write_text(json.dumps({"title": "Rome"}))
        if owner:
            keep_private(folder, owner.user)
        import_folder(folder)

    own, familys = "Rome 1 photo Only for you", "Rome 1 photo For the family"
    assert listed(as_viewer) == [familys]
    assert listed(as_member) == listed(as_admin) == [familys, own]


def test_an_album_without_an_owner_leaves_the_view_with_its_photos(as_admin):
    add_to_album("Rome", make_photo(private=True), None)
    add_to_album("Rome", passing := make_photo(), None)
    change(as_admin, "remove", [passing], album=Album.objects.get().pk)
    assert listed(as_admin) == []
