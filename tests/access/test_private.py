"""Whether a member has private photos makes no difference to anything that anyone else is sent."""

import difflib
import re
from datetime import datetime

import pytest
from django.utils import timezone

from photoapp.albums.indexing import index_photos
from photoapp.albums.models import Album, Entry, Favourite
from photoapp.jobs.queue import quietly
from photoapp.library.folders import add_folder
from photoapp.library.models import Photo
from photoapp.people import answers
from photoapp.people.models import Face, Person
from photoapp.people.summaries import refresh_everyone
from photoapp.sharing.models import ShareLink
from tests.access.walking import addresses, crawl, leaving_no_trace
from tests.making import copy_faces, import_folder, say

SECRET = "Incognito"
CHANGES_BY_ITSELF = re.compile(r'csrfmiddlewaretoken" value="\w+|\d+\W+seconds?\W+ago|>now<')


def lead_a_private_life(family, folder):
    """The member does all that can be done with private photos. Returns addresses' arguments."""
    owner = family.visitors["member"].user
    copy_faces(folder, people=(2, 4), pictures=(3, 4, 5))
    (folder / "s4").rename(folder / SECRET)
    (folder / f"{SECRET}.jpg").write_text("not a picture")
    import_folder(folder)
    photos = Photo.objects.filter(private=True)
    words = {"name": f"{SECRET}.pgm", "caption": SECRET, "keywords": [SECRET], "indexed": False}
    photos.update(taken=datetime(1999, 2, 3), lat=47.27, lon=11.39, **words)
    index_photos(quietly)

    faces = Face.objects.filter(photo__private=True).order_by("pk")
    of_secret, of_relative = (
        list(faces.filter(photo__files__directory=str(folder / name))) for name in (SECRET, "s2")
    )
    decision = say(answers.move, by=owner, faces=of_secret, name=SECRET)
    secret = Person.objects.get(name=SECRET)
    say(answers.describe, by=owner, person=secret, name=SECRET, born=datetime(1970, 1, 2).date())
    say(answers.choose_cover, by=owner, faces=of_relative[:1], person=family.person)

    album = Album.objects.create(title=SECRET, creator=owner)
    for position, photo in enumerate(photos):
        Favourite.objects.create(member=owner, photo=photo)
        for each in (album, family.album):
            Entry.objects.create(album=each, photo=photo, position=position)
    Album.objects.update(cover=of_relative[0].photo)
    link = ShareLink.objects.create(creator=owner, album=album, title=SECRET)
    photos.filter(faces=of_secret[1]).update(trashed=timezone.now())
    photos.filter(faces=of_secret[2]).update(archived=True)
    refresh_everyone()
    return {
        "album_id": album.pk,
        "decision_id": decision.pk,
        "face_id": of_secret[0].pk,
        "folder_id": owner.folders.get().pk,
        "link_id": link.pk,
        "person_id": secret.pk,
        "photo_id": of_secret[0].photo_id,
    }


def as_text(response):
    body = b"".join(response) if response.streaming else response.content
    text = CHANGES_BY_ITSELF.sub("", body.decode(errors="replace"))
    return f"{response.status_code} {response.get('Location')}\n{text}".splitlines()


@pytest.mark.parametrize("visitor", ["link holder", "viewer", "admin"])
def test_private_photos_change_no_page_and_no_picture_of_anyone_else(family, visitor, tmp_path):
    client, owner = family.visitors[visitor], family.visitors["member"]
    (tmp_path / "private").mkdir()
    add_folder(tmp_path / "private", owner.user)

    with leaving_no_trace():
        private = family.arguments | lead_a_private_life(family, tmp_path / "private")
        starts = [url for about in (family.arguments, private) for _, url in addresses(about)]
        starts += [
            f"/{page}/?q={word}"
            for page in ("search", "search/suggestions", "people/names")
            for word in ("incog", "innsbruck", "1999")
        ]
        seen_by_owner = crawl(owner, starts)
        assert sum(SECRET in str(as_text(one)) for one in seen_by_owner.values()) > 15
        found = crawl(client, [*starts, *seen_by_owner])
        with_them = {url: as_text(response) for url, response in found.items()}

    differences = {
        url: "\n".join(difflib.unified_diff(without, lines, n=0))[:600]
        for url, lines in with_them.items()
        if (without := as_text(client.get(url))) != lines
    }
    assert not differences, "\n\n".join(f"{url}\n{diff}" for url, diff in differences.items())
