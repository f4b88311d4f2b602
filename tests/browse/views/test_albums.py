from datetime import datetime

from lxml import html

from photoapp.albums.importing import add_to_album
from photoapp.albums.models import Album
from photoapp.people import answers
from photoapp.people.models import Person
from tests.browse.browsing import (
    change,
    make_album,
    make_person,
    make_photos,
    page_of,
    read,
    tiles,
    undo,
)
from tests.making import make_face, make_photo, say


def inside(client, album):
    return "".join(tiles(client, page_of(album)))


def test_gather_arrange_and_remove(as_member):
    a, b, c, d = make_photos("abcd")
    change(as_member, "add", [c, a], title="  Summer ")
    album = Album.objects.get(title="Summer")
    change(as_member, "add", [a, b, d], album=album.pk)
    assert inside(as_member, album) == "abcd"

    def move(photos, before=""):
        fields = {"album": album.pk, "photos": [photo.pk for photo in photos], "before": before}
        as_member.post("/albums/arrange/", fields)
        return inside(as_member, album)

    assert move([d, c], before=b.pk) == "acdb"
    assert move([a]) == "cdba"
    removed = change(as_member, "remove", [d], album=album.pk)
    assert inside(as_member, album) == "cba"
    undo(as_member, removed)
    assert inside(as_member, album) == "cdba"

    as_member.post(f"/albums/{album.pk}/edit/", {"title": "<b>June</b>", "order": "newest"})
    assert inside(as_member, album) == "dcba"
    assert read(as_member, page_of(album)).xpath("string(//h1)") == "<b>June</b>"


def test_the_cover_is_the_chosen_photo_while_it_can_be_seen(as_member):
    a, b, outside = make_photos("abc")
    album = make_album([a, b])

    def cover_after(photo):
        as_member.post("/albums/cover/", {"album": album.pk, "photos": [photo.pk]})
        return int(as_member.get(f"/albums/{album.pk}/cover/").url.split("/")[2])

    assert (cover_after(b), cover_after(outside)) == (b.pk, b.pk)
    b.private = True
    b.save()
    assert cover_after(b) == a.pk
    assert "1 photo" in read(as_member, "/albums/").text_content()


def test_deleting_can_be_undone(as_member):
    album = make_album(make_photos("a"))
    deleted = as_member.post(f"/albums/{album.pk}/delete/", follow=True)
    assert as_member.get(page_of(album)).status_code == 404
    assert tiles(as_member, "/") == ["a"]
    undo(as_member, html.fromstring(deleted.content.decode()))
    assert inside(as_member, album) == "a"


def test_a_smart_album_fills_itself_and_outlives_renaming(as_member):
    a, b = make_photos("ab")
    anna, grandpa = make_person("Anna", [a, b]), make_person("Grandpa", [a])
    fields = {"title": "Together", "order": "oldest"}
    as_member.post("/albums/new/", fields | {"search": "anna and GRANDPA, June"})
    album = Album.objects.get()

    Person.objects.filter(pk=anna.pk).update(name="Annie", name_key="annie")
    make_person("June", [make_photo(taken=datetime(2001, 1, 1))])
    make_face(b, person=grandpa)
    assert inside(as_member, album) == "ab"

    (shown,) = read(as_member, page_of(album)).xpath("//*[@id='album-search']/@value")
    assert shown.startswith("Annie and Grandpa")
    as_member.post(f"/albums/{album.pk}/edit/", fields | {"search": shown})
    assert inside(as_member, album) == "ab"
    as_member.post(f"/albums/{album.pk}/edit/", fields | {"search": "annie 2 june"})
    assert inside(as_member, album) == "b"


def test_a_smart_album_follows_a_merge(as_member):
    first, second = (make_person(photo.name, [photo]) for photo in make_photos("ab"))
    albums = [make_album(search=f"person:{person.pk}") for person in (first, second)]
    say(answers.merge, person=first, other=second)
    assert [inside(as_member, album) for album in albums] == ["ab", "ab"]


def test_importing_again_respects_what_the_family_did(as_member):
    a, b = make_photos("ab")
    add_to_album("Rome", a, None)
    album = Album.objects.get()
    as_member.post(f"/albums/{album.pk}/edit/", {"title": "Italy", "order": "oldest"})
    change(as_member, "remove", [a], album=album.pk)
    for photo in (a, b):
        add_to_album("Rome", photo, None)
    assert (Album.objects.get().title, inside(as_member, album)) == ("Italy", "b")
