"""No guess publishes a photo, and the sharer releases what waits in one step."""

import io
import zipfile

import lxml.html
import pytest

from photoapp.albums.models import Album
from photoapp.albums.searching import understand
from photoapp.jobs import tasks
from photoapp.jobs.models import State
from photoapp.jobs.schedule import Need
from photoapp.people import answers
from photoapp.people.face_models import TRACKS_STAGE
from photoapp.people.models import Decision, Face, Person
from tests.browse.browsing import page_of
from tests.making import make_face, make_photo, say
from tests.sharing.test_links import share, shown

SCENES = ["", "?", "Anna", "Anna?", "Ben", "Ben?", "Anna Ben", "Anna Ben?", "Anna? Ben?", "Anna ?"]
"""Who is in each photo. A question mark makes it a suggestion or, alone, an unknown face."""


def person(name):
    return Person.objects.get(name=name)


def scene(cast, **fields):
    photo = make_photo(name=cast, **fields)
    for who in cast.split():
        if not who.endswith("?"):
            other = Person.objects.filter(name=who).first()
            say(answers.move, faces=[make_face(photo)], name=who, other=other)
        else:
            make_face(photo, person=person(who[:-1]) if who != "?" else None)
    return photo


@pytest.fixture
def scenes(library):
    return {cast: scene(cast) for cast in SCENES}


def smart_album(sharer, search):
    stored = understand(search, sharer.user).stored
    return Album.objects.create(title="Smart", search=stored, creator=sharer.user)


def casts(client, link):
    return {photo.name for photo in shown(client, link)}


def waiting_form(sharer, subject):
    """The address and fields that the page's button would send."""
    page = lxml.html.fromstring(sharer.get(f"{page_of(subject)}share/waiting/").text)
    (form,) = page.xpath("//main//form")
    fields = {}
    for name, value in form.form_values():
        fields.setdefault(name, []).append(value)
    return form.action, fields


@pytest.mark.parametrize(
    ("search", "published", "waiting"),
    [
        ("Anna", {"Anna", "Anna Ben", "Anna Ben?", "Anna ?"}, {"Anna?", "Anna? Ben?"}),
        ("Anna and Ben", {"Anna Ben"}, {"Anna Ben?", "Anna? Ben?"}),
        (
            "Anna or Ben",
            {"Anna", "Ben", "Anna Ben", "Anna Ben?", "Anna ?"},
            {"Anna?", "Ben?", "Anna? Ben?"},
        ),
        ("Anna without Ben", {"Anna"}, {"Anna?", "Anna ?"}),
        ("without Ben", {"", "Anna"}, {"?", "Anna?", "Anna ?"}),
        ("without Anna and Ben", {""}, {"?"}),
        ("2020 without Ben or videos", {"", "Anna"}, {"?", "Anna?", "Anna ?"}),
        ("Ben or videos", {"Ben", "Anna Ben"}, {"Ben?", "Anna Ben?", "Anna? Ben?"}),
        ("Ben or 2020", set(SCENES), set()),
    ],
)
def test_guesses_wait_until_they_are_released(
    as_member, client, scenes, search, published, waiting
):
    album = smart_album(as_member, search)
    link = share(as_member, album)
    assert casts(client, link) == published
    for page in ("/links/", f"{page_of(album)}share/"):
        text = as_member.get(page).text
        assert f"{len(waiting)} new photo" in text if waiting else "waiting" not in text
    if not waiting:
        return

    as_member.post(*waiting_form(as_member, album))
    assert casts(client, link) == published | waiting
    assert "waiting" not in as_member.get("/links/").text

    as_member.post(f"/history/{Decision.objects.latest('pk').pk}/undo/")
    assert casts(client, link) == published


def test_no_address_behind_a_link_gives_a_guessed_photo(as_member, client, couple):
    face = Face.objects.get(person=person("Anna"))
    link = share(as_member, smart_album(as_member, "Anna"), gives_originals="on")

    def given():
        parts = ("", "thumbnail.jpg", "preview.jpg", "original")
        archive = zipfile.ZipFile(io.BytesIO(client.get(f"{link}all.zip").getvalue()))
        codes = {client.get(f"{link}{face.photo_id}/{part}").status_code for part in parts}
        return codes, archive.namelist()

    assert given() == ({200}, [couple.name])
    Face.objects.update(confirmed=False)
    assert given() == ({404}, [])
    assert client.get(f"{link}{scene('Anna?', kind='video').pk}/video").status_code == 404


def test_a_video_is_without_someone_only_once_it_has_been_searched(as_member, client, scenes):
    film = make_photo(kind="video")
    link = share(as_member, smart_album(as_member, "videos without Ben"))
    assert shown(client, link) == []
    assert "waiting" not in as_member.get("/links/").text

    tasks.request(TRACKS_STAGE, [Need(film.pk)], State.DONE)

    assert shown(client, link) == [film]


def test_a_release_vouches_only_for_the_unmarked_faces_that_were_shown(as_member, client, scenes):
    link = share(as_member, person("Anna"))
    private = scene("Anna?", private=True)
    assert "2 new photos are waiting" in as_member.get("/links/").text
    address, fields = waiting_form(as_member, person("Anna"))
    later, odd = scene("Anna?"), scenes["Anna? Ben?"].faces.get(person=person("Anna"))

    as_member.post(address, fields | {"odd": odd.pk})

    assert str(Decision.objects.latest("pk")) == "Confirmed 1 face as Anna, and ruled out 1"
    assert scenes["Anna?"] in shown(client, link)
    assert not Face.objects.filter(photo__in=[later, private, odd.photo], confirmed=True).exists()
    assert "1 new photo is waiting" in as_member.get("/links/").text


def test_a_marked_face_keeps_its_photo_out_of_a_link_without_someone(as_member, client, scenes):
    album = smart_album(as_member, "without Ben")
    link = share(as_member, album)
    address, fields = waiting_form(as_member, album)

    as_member.post(address, fields | {"odd": scenes["?"].faces.get().pk})

    assert casts(client, link) == {"", "Anna", "Anna?", "Anna ?"}


def test_a_release_never_overrules_what_a_relative_said_meanwhile(as_member, client, scenes):
    link = share(as_member, person("Anna"))
    form = waiting_form(as_member, person("Anna"))
    say(answers.move, faces=[scenes["Anna?"].faces.get()], other=person("Ben"))

    page = as_member.post(*form, follow=True)

    assert "nothing was changed" in page.text
    assert not {"Anna?", "Anna? Ben?"} & casts(client, link)


def test_a_face_that_the_sharer_may_not_see_cannot_be_released(as_member, scenes):
    face, anna = scene("Anna?", private=True).faces.get(), person("Anna").pk

    as_member.post("/links/release/", {"people": [anna, "x"], f"is-{anna}": face.pk})

    assert not Face.objects.get(pk=face.pk).confirmed
