import pytest

from photoapp.albums.models import Album
from tests.browse.browsing import (
    change,
    make_album,
    make_person,
    make_photos,
    page_of,
    said,
    tiles,
    undo,
)
from tests.making import make_photo


def test_favourites_are_each_members_own(as_member, as_viewer):
    a, b = make_photos("ab")
    change(as_viewer, "favourite", [a])
    change(as_member, "favourite", [a, b])
    change(as_member, "unfavourite", [a])
    assert tiles(as_viewer, "/albums/favourites/") == ["a"]
    assert tiles(as_member, "/albums/favourites/") == ["b"]


def test_archived_photos_leave_only_the_timeline(as_member):
    a, _ = make_photos("ab")
    album = make_album([a])
    change(as_member, "archive", [a])
    assert tiles(as_member, "/") == ["b"]
    assert tiles(as_member, "/albums/archive/") == tiles(as_member, f"/albums/{album.pk}/") == ["a"]


def test_the_trash_hides_everywhere_and_restores_everything(as_member):
    a, b = make_photos("ab")
    album, anna = make_album([a, b]), make_person("Anna", [a, b])

    def state():
        anna.refresh_from_db()
        pages = ["/", page_of(album), page_of(anna), "/albums/trash/"]
        return [*("".join(tiles(as_member, page)) for page in pages), anna.size]

    before = state()
    assert said(change(as_member, "trash", [a])) == "Moved 1 photo to the trash."
    assert state() == ["b", "b", "b", "a", 1]
    assert b"Restore" in as_member.get(page_of(a)).content
    change(as_member, "restore", [a])
    assert state() == before


def test_undo_takes_back_only_what_changed(as_member):
    a, b = make_photos("ab")
    first = change(as_member, "archive", [a])
    undo(as_member, change(as_member, "archive", [a, b]))
    assert tiles(as_member, "/albums/archive/") == ["a"]
    assert said(undo(as_member, first)) == "That can no longer be undone."


@pytest.mark.parametrize("action", ["archive", "trash", "restore", "add", "remove", ""])
def test_a_viewer_changes_nothing_but_favourites(as_viewer, action):
    fields = {"action": action, "photos": [make_photo().pk], "title": "Mine"}
    assert as_viewer.post("/photos/change/", fields).status_code == 403


def test_someone_elses_private_photo_cannot_be_touched(as_member):
    secret = make_photo(private=True)
    change(as_member, "trash", [secret])
    change(as_member, "add", [secret], title="Found")
    secret.refresh_from_db()
    assert (secret.trashed, Album.objects.count()) == (None, 0)


@pytest.mark.parametrize("photos", [[], ["x"], [10**30]])
def test_a_bad_selection_gets_a_message(as_member, photos):
    response = as_member.post("/photos/change/", {"action": "trash", "photos": photos}, follow=True)
    assert len(response.context["messages"]) == 1
