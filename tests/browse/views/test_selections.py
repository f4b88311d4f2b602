import sqlite3
from datetime import datetime
from io import BytesIO
from urllib.parse import urlencode
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from photoapp.albums.models import Album
from photoapp.browse import grid
from photoapp.library.models import Photo
from photoapp.library.paging import NEWEST_FIRST
from photoapp.library.ranking import Ranking
from photoapp.web import forms
from tests.browse.browsing import (
    change,
    make_album,
    make_person,
    make_photos,
    page_of,
    read,
    said,
    tiles,
    undo,
)
from tests.making import finish_work, make_face, make_photo
from tests.uploads.sending import picture, send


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
    undo(as_member, first)
    assert tiles(as_member, "/albums/archive/") == []


def test_every_undo_on_show_takes_back_its_own_change_once(as_member, as_admin):
    (a,), album = make_photos("a"), make_album(creator=as_member.user)
    actions = "favourite", "archive", "add", "trash"
    tabs = [change(as_member, action, [a], album=album.pk) for action in actions]
    assert said(undo(as_admin, tabs[0])) == "That can no longer be undone."

    for tab in tabs:  # The first three while the photo is in the trash.
        undo(as_member, tab)

    pages = "/", "/albums/favourites/", page_of(album)
    assert [tiles(as_member, page) for page in pages] == [["a"], [], []]
    change(as_member, "favourite", [a])
    assert said(undo(as_member, tabs[0])) == "That can no longer be undone."


def test_undo_takes_a_new_album_away_unless_more_was_put_into_it(as_member):
    a, b = make_photos("ab")
    kept, gone = (change(as_member, "add", [a], title=title) for title in ("Kept", "Gone"))
    added = change(as_member, "add", [b], album=Album.objects.get(title="Kept").pk)

    assert said(undo(as_member, gone)) == "Deleted Gone. Its photos are still in the library."
    assert said(undo(as_member, kept)) == "Removed 1 photo from Kept."
    assert Album.objects.get(deleted=False).title == "Kept"
    Album.objects.update(deleted=True)
    assert said(undo(as_member, added)) == "That album is no longer there."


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


def ids(client, **query):
    return sorted(client.get("/photos/ids/", query).json()["ids"])


def test_a_heading_spans_its_period_and_only_what_the_member_sees(as_member, monkeypatch):
    monkeypatch.setattr(grid, "STRETCH", 2)
    moments = ["2020-12-31 23:59:59", "2020-12-31", "2020-12-01", "2020-01-01", "2019-12-31"]
    photos = [make_photo(taken=datetime.fromisoformat(moment)) for moment in moments]
    secret = make_photo(taken=photos[0].taken, private=True)
    anna = make_person("Anna", [*photos, secret])

    pages = {"": "/", "search:photos": "/search/?q=photos", f"person:{anna.pk}": page_of(anna)}
    for size, (key, address) in enumerate(pages.items(), 2):
        first, last = read(as_member, address).xpath("//section/@data-span")[0].split()
        spanned = ids(as_member, **{"in": key, "from": first, "to": last})
        assert spanned == [photo.pk for photo in photos[:size]]
        assert ids(as_member, **{"in": key}) == [photo.pk for photo in photos]


def test_a_span_follows_an_albums_arrangement_from_either_end(as_member):
    a, b, c, d = make_photos("abcd")
    album = make_album([d, a, c, b], order=Album.Order.ARRANGED)
    places = read(as_member, page_of(album)).xpath("//@data-place")
    asked = {"in": f"album:{album.pk}", "from": places[2], "to": places[0]}
    assert ids(as_member, **asked) == [a.pk, c.pk, d.pk]


def test_a_span_runs_through_the_ranks(library):
    a, b, c, d = make_photos("abcd")
    ranks = [Photo.objects.filter(pk__in=[x.pk, y.pk]) for x, y in ((a, b), (c, d))]
    ranking = Ranking(ranks, NEWEST_FIRST)
    parts = ranking.between(ranking.place_of(d), ranking.place_of(a))
    assert [list(part) for part in parts] == [[a], [d]]


def test_too_many_are_refused_and_not_cut_short(as_member, monkeypatch):
    monkeypatch.setattr(forms, "MOST_SELECTED", 2)
    photos, refusal = make_photos("abc"), "Up to 2 photos can be selected at once."
    assert as_member.get("/photos/ids/").json() == {"refused": refusal}
    assert said(change(as_member, "trash", photos)) == refusal


@pytest.fixture
def few_parameters(library):
    """SQLite's own limit, which some systems raise."""
    if connection.vendor != "sqlite":
        yield
        return
    before = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 32766)
    yield
    connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, before)


@pytest.mark.parametrize("address", ["/corrections/rotate/", "/photos/download/"])
def test_more_photos_take_no_more_queries(as_member, address):
    def queries_for(names):
        photos = [make_face(photo).photo_id for photo in make_photos(names)]
        with CaptureQueriesContext(connection) as queries:
            as_member.post(address, {"photos": photos, "quarters": 1})
        return len(queries)

    assert queries_for("a") >= queries_for("bcd")


def test_every_action_takes_fifty_thousand_ids(as_member, few_parameters):
    send(as_member, picture())
    finish_work()
    secret, unticked = make_photo(private=True), make_photo()
    photos = ",".join(str(pk) for pk in range(1, 50_000) if pk != unticked.pk)
    photos += f",{Photo.objects.earliest('pk').pk},{secret.pk}"

    def post(address, **fields):
        form = urlencode({"photos": photos, **fields})
        return as_member.post(address, form, "application/x-www-form-urlencoded", follow=True)

    assert len(ZipFile(BytesIO(post("/photos/download/").getvalue())).namelist()) == 1
    answers = [
        post("/corrections/", day="1984-07-21", caption="All"),
        post("/corrections/rotate/", quarters=1),
        post("/upload/hide/"),
        post("/photos/change/", action="add", title="All"),
        post("/photos/change/", action="remove", album=Album.objects.get().pk),
        *(post("/photos/change/", action=a) for a in ("favourite", "archive", "trash", "restore")),
    ]
    for answer in answers:
        (message,) = answer.context["messages"]
        assert " 1 photo" in str(message)
