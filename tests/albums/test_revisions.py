"""Undoing what was done to an album, at once or after other things."""

from itertools import permutations

import pytest
from lxml import html

from photoapp.albums.models import Album
from tests.access.walking import leaving_no_trace
from tests.browse.browsing import change, make_album, make_photos, page_of, read, said, tiles, undo


class Editor:
    """A member at an album of the photos a to e. Each act returns the page that offers its Undo."""

    def __init__(self, client):
        self.client = client
        self.photos = dict(zip("abcdef", make_photos("abcdef"), strict=True))
        # They were added out of order, which shows if the album comes to run "as arranged".
        self.album = make_album(map(self.photos.get, "edcba"), creator=client.user)

    def post(self, address, fields, client=None):
        return html.fromstring((client or self.client).post(address, fields, follow=True).text)

    def move(self, names, **beside):
        fields = {side: self.photos[name].pk for side, name in beside.items()}
        fields |= {"album": self.album.pk, "photos": [self.photos[name].pk for name in names]}
        return self.post("/albums/arrange/", fields)

    def edit(self, client=None, **fields):
        shown = Album.objects.values("title", "description", "order").get()
        return self.post(f"/albums/{self.album.pk}/edit/", shown | fields, client)

    def cover(self, name):
        return self.post("/albums/cover/", {"album": self.album.pk, "photos": self.photos[name].pk})

    @property
    def shown(self):
        return "".join(tiles(self.client, page_of(self.album)))

    @property
    def rows(self):
        return Album.objects.values().get(), list(self.album.entries.order_by("pk").values())


@pytest.fixture
def editor(as_member):
    return Editor(as_member)


def test_a_photo_moves_to_either_side_of_another(editor):
    assert said(editor.move("a", after="b")) == "Moved 1 photo."
    assert editor.shown == "bacde"
    editor.move("bd", after="e")
    assert editor.shown == "acebd"
    assert said(editor.move("a", before="c")) == "That was already so."


def test_a_refused_edit_leaves_the_typing_in_its_form(editor):
    (form,) = read(editor.client, page_of(editor.album)).xpath("//dialog[@id='edit-album']/form")
    typed = dict(form.form_values()) | {"title": " "}
    answer = editor.client.post(form.action, typed, headers={"HX-Request": "true"})
    assert (answer.text, answer.get("HX-Retarget")) == ("Give the album a name.", "find .refusal")
    assert form.find_class("refusal")


def test_undoing_everything_in_any_order_restores_every_row(editor):
    start = editor.rows
    pages = [
        editor.move("e", before="a"),
        editor.edit(title="June", order="newest", audience="me"),
        editor.move("ab", after="d"),
        editor.edit(title="July", description="Hot"),
    ]
    for order in permutations(page.xpath("//*[@class='toast']/form/@action")[0] for page in pages):
        with leaving_no_trace():
            for address in order:
                editor.client.post(address)
            assert editor.rows == start
        editor.client.cookies.pop("messages")


def test_undoing_a_move_keeps_the_moves_and_photos_that_came_after(editor):
    first = editor.move("e", before="a")
    editor.move("a")
    change(editor.client, "add", [editor.photos["f"]], album=editor.album.pk)
    assert editor.shown == "ebcdaf"

    undo(editor.client, first)

    assert editor.shown == "bcdeaf"
    assert said(undo(editor.client, first)) == "That can no longer be undone."


def test_undoing_an_edit_keeps_what_a_relative_has_changed_since(editor, as_admin):
    mine = editor.edit(title="June", description="Hot")
    editor.edit(as_admin, title="July")

    assert said(undo(as_admin, mine)) == "That can no longer be undone."
    undo(editor.client, mine)

    assert Album.objects.values_list("title", "description").get() == ("July", "")


def test_no_undo_but_that_of_hiding_it_shows_an_album_again(editor):
    renamed, hidden = editor.edit(title="June"), editor.edit(audience="me")
    editor.edit(audience="family")
    hidden_again = editor.edit(audience="me")

    for page in (renamed, hidden):
        undo(editor.client, page)
        assert Album.objects.get().private
    undo(editor.client, hidden_again)
    assert not Album.objects.get().private


def test_the_cover_goes_back_to_the_earlier_one_if_that_still_exists(editor):
    editor.cover("b")
    undo(editor.client, editor.cover("c"))
    assert Album.objects.get().cover == editor.photos["b"]

    changed = editor.cover("d")
    editor.photos["b"].files.all().delete()
    editor.photos["b"].delete()
    undo(editor.client, changed)
    assert Album.objects.get().cover is None


def test_the_page_keeps_its_place_when_the_album_comes_to_run_another_way(editor):
    def opened_at(place):
        page = read(editor.client, page_of(editor.album), at=place)
        (tile,) = page.xpath("//*[@data-opens]")
        return tile.xpath("string(input/@aria-label)"), tile.get("data-place")

    (by_date,) = read(editor.client, page_of(editor.album)).xpath("//@data-place")[2:3]
    moved = editor.move("e", before="d")
    label, by_position = opened_at(by_date)
    assert label == "Select c"

    undo(editor.client, moved)
    assert opened_at(by_position) == (label, by_date)
