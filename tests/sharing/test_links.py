import io
import zipfile
from datetime import datetime, timedelta

import av
import pytest
from django.test import Client
from django.utils import timezone
from PIL import ExifTags, Image

from benchmarks.working import finish_stages
from photoapp.accounts.throttle import TRIES
from photoapp.albums.models import Album, Entry
from photoapp.library.models import Photo
from photoapp.people import answers
from photoapp.search.indexing import INDEX_STAGE
from photoapp.sharing.models import ShareLink
from photoapp.sharing.views import visiting
from photoapp.videos.copying import COPY_STAGE
from tests.browse.browsing import page_of
from tests.making import import_folder, make_face, make_group, make_photo, say
from tests.videos.clips import ramp, write

XMP = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><!-- Anna --></x:xmpmeta>'


def make_album(*photos):
    album = Album.objects.create(title="Summer")
    for position, photo in enumerate(photos):
        Entry.objects.create(album=album, photo=photo, position=position)
    return album


def share(client, subject, **choices):
    client.post(f"{page_of(subject)}share/", {"title": "For you", **choices})
    return ShareLink.objects.latest("pk").get_absolute_url()


def shown(client, link):
    return client.get(link).context["photos"]


@pytest.fixture
def telling_photo(library, tmp_path):
    """A photo whose file, name and caption all tell who is in it and where it was taken."""
    exif = Image.Exif()
    exif[ExifTags.Base.ImageDescription] = "Anna on the bridge"
    exif[ExifTags.IFD.GPSInfo] = {1: "N", 2: (47.0, 16.0, 0.0), 3: "E", 4: (11.0, 23.0, 40.0)}
    (tmp_path / "photos").mkdir()
    picture = Image.linear_gradient("L").convert("RGB")
    picture.save(tmp_path / "photos" / "Anna.jpg", exif=exif, xmp=XMP, comment="Anna")
    import_folder(tmp_path / "photos")
    finish_stages(INDEX_STAGE)
    photo = Photo.objects.get()
    say(answers.move, faces=[make_face(photo)], name="Anna Berg")
    return photo


def test_by_default_nothing_tells_a_name_or_a_place(as_member, client, telling_photo):
    link = share(as_member, make_album(telling_photo))
    photo = f"{link}{telling_photo.pk}/"

    for page in (link, photo):
        assert not [
            word for word in ("Anna", "Innsbruck", "Uncle") if word in client.get(page).text
        ]
    for picture in ("thumbnail.jpg", "preview.jpg"):
        response = client.get(photo + picture)
        assert b"Anna" not in (sent := response.getvalue()) + response.serialize_headers()
        assert not Image.open(io.BytesIO(sent)).getexif()
    assert client.get(f"{photo}original").status_code == 404
    assert client.get(f"{link}all.zip").status_code == 404


def test_a_video_plays_in_ranges_without_its_tags(as_member, client, tmp_path):
    (tmp_path / "films").mkdir()
    tags = {"location": "+47.2667+011.3944/", "title": "Anna"}
    write(tmp_path / "films" / "Anna.mp4", ramp(10), tags=tags)
    import_folder(tmp_path / "films")
    film = Photo.objects.get(lat__isnull=False)
    page = f"{share(as_member, make_album(film))}{film.pk}/"
    assert "Anna" not in client.get(page).text
    assert client.get(f"{page}video?original").status_code == 409

    finish_stages(COPY_STAGE)

    assert client.get(f"{page}video", headers={"Range": "bytes=4-7"}).getvalue() == b"ftyp"
    with av.open(io.BytesIO(client.get(f"{page}video?original").getvalue())) as sent:
        assert not tags.keys() & sent.metadata.keys()


@pytest.mark.parametrize(
    ("choice", "told"),
    [("shows_names", ["Anna Berg", "on the bridge"]), ("shows_places", ["Innsbruck"])],
)
def test_each_choice_tells_only_what_it_names(as_member, client, telling_photo, choice, told):
    link = share(as_member, make_album(telling_photo), **{choice: "on"})

    page = client.get(f"{link}{telling_photo.pk}/").text

    assert [word for word in ("Anna Berg", "on the bridge", "Innsbruck") if word in page] == told


def test_originals_are_handed_out_whole_when_the_sharer_chose_so(as_member, client, telling_photo):
    link = share(as_member, make_album(telling_photo), gives_originals="on")
    original = telling_photo.files.get().path.read_bytes()

    assert client.get(f"{link}{telling_photo.pk}/original").getvalue() == original
    archive = zipfile.ZipFile(io.BytesIO(client.get(f"{link}all.zip").getvalue()))
    assert archive.read("Anna.jpg") == original


def test_a_link_opens_no_photo_outside_its_album(as_member, client, telling_photo):
    link = share(as_member, make_album(make_photo()), gives_originals="on")

    for part in ("", "thumbnail.jpg", "preview.jpg", "original"):
        assert client.get(f"{link}{telling_photo.pk}/{part}").status_code == 404


def test_a_link_leaves_out_what_is_trashed_private_or_taken_out(as_member, client):
    kept, taken_out = make_photo(), make_photo()
    album = make_album(
        kept, taken_out, make_photo(trashed=timezone.now()), make_photo(private=True)
    )
    link = share(as_member, album)

    album.entries.filter(photo=taken_out).update(removed=True)

    assert shown(client, link) == [kept]


def test_a_persons_link_carries_confirmed_photos_only_and_not_their_name(as_member, client):
    person, faces = make_group(3)
    say(answers.name, faces=faces[:1], person=person, name="Anna")
    assert (
        "Anna" not in as_member.get(f"/people/{person.pk}/share/").context["form"].initial["title"]
    )
    link = share(as_member, person)
    assert shown(client, link) == [faces[0].photo]
    assert client.get(f"{link}{faces[1].photo_id}/").status_code == 404

    say(answers.confirm, faces=faces[1:2], person=person)

    assert shown(client, link) == [faces[1].photo, faces[0].photo]


@pytest.mark.parametrize("order", Album.Order.values)
def test_paging_and_stepping_follow_the_albums_order(as_member, client, monkeypatch, order):
    monkeypatch.setattr(visiting, "PAGE_SIZE", 2)
    middle, new, old = (make_photo(taken=datetime(year, 1, 1)) for year in (2005, 2010, 2000))
    album = make_album(middle, new, old)
    Album.objects.update(order=order)
    link = share(as_member, album)
    expected = {"oldest": [old, middle, new], "newest": [new, middle, old]}.get(
        order, [middle, new, old]
    )

    first = client.get(link).context
    around = client.get(f"{link}{expected[1].pk}/").context

    assert first["photos"] + shown(client, f"{link}?from={first['onward']}") == expected
    assert [around["previous"], around["photo"], around["next"]] == expected
    for photo in expected:
        assert photo in shown(client, link + client.get(f"{link}{photo.pk}/").context["back"])


def test_a_revoked_link_ends_at_once_and_undo_brings_it_back(as_member, as_admin, client):
    link = share(as_member, make_album(make_photo()))

    as_admin.post(f"/links/{ShareLink.objects.get().pk}/revoke/")
    assert client.get(link).status_code == 404

    as_admin.post(f"/links/{ShareLink.objects.get().pk}/restore/")
    assert client.get(link).status_code == 200


def test_a_member_neither_sees_nor_revokes_someone_elses_link(as_member, as_admin):
    link = share(as_admin, make_album(make_photo()))

    assert link not in as_member.get("/links/").text
    assert as_member.post(f"/links/{ShareLink.objects.get().pk}/revoke/").status_code == 404


def test_a_link_works_through_its_last_day(as_member, client):
    today = timezone.localdate()
    link = share(as_member, make_album(make_photo()), last_day=today)
    assert client.get(link).status_code == 200

    ShareLink.objects.update(last_day=today - timedelta(days=1))

    assert client.get(link).status_code == 404


@pytest.mark.parametrize("ending", ["album deleted", "role/viewer", "close"])
def test_a_link_ends_with_its_album_or_its_makers_right(as_member, as_admin, client, ending):
    link = share(as_member, make_album(make_photo()))

    if ending == "album deleted":
        Album.objects.update(deleted=True)
    else:
        as_admin.post(f"/admin/family/{as_member.user.pk}/{ending}/")

    assert client.get(link).status_code == 404


def test_a_password_opens_one_link_in_one_browser(as_member, client):
    album = make_album(make_photo())
    link, other = (share(as_member, album, password="sunflower") for _ in range(2))
    assert "For you" not in client.get(link, follow=True).text

    client.post(f"{link}unlock/", {"password": "sunflower"})

    assert client.get(link).status_code == 200
    assert client.get(other).status_code == Client().get(link).status_code == 302
    assert "sunflower" not in ShareLink.objects.first().password


def test_guessing_a_password_is_throttled(as_member, client):
    link = share(as_member, make_album(make_photo()), password="sunflower")

    for guess in [*range(TRIES), "sunflower"]:
        response = client.post(f"{link}unlock/", {"password": guess})

    assert response.status_code == 429
    assert client.get(link).status_code == 302
