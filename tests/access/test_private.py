"""Whether a member has private photos makes no difference to anything that anyone else is sent."""

import difflib
import re
from datetime import datetime

from django.apps import apps
from django.contrib import admin
from django.utils import timezone

from benchmarks.working import finish_stages
from clustering.types import quiet
from photoapp.albums.models import Album, Entry, Favourite
from photoapp.ingest.scanning import scan_folder
from photoapp.library.models import IMPORT_STAGE, Photo
from photoapp.people import answers
from photoapp.people.face_models import TRACKS_STAGE
from photoapp.people.models import Face, Person
from photoapp.people.summaries import refresh_people
from photoapp.search.indexing import INDEX_STAGE
from photoapp.sharing.models import ShareLink
from photoapp.uploads.privacy import keep_private
from tests.access.walking import addresses, crawl, get, leaving_no_trace
from tests.making import copy_faces, say
from tests.videos.clips import shot, write

SECRET = "Incognito"
SECRET_WORDS = ["incog", "innsbruck", "1999"]
SEARCH_BOXES = ["search", "search/suggestions", "people/names"]
CHANGES_BY_ITSELF = re.compile(r'csrfmiddlewaretoken" value="\w+|\d+\W+seconds?\W+ago|>now<')


def lead_a_private_life(family, folder):
    """The member does all that can be done with private photos. Returns addresses' arguments."""
    owner = family.visitors["member"].user
    copy_faces(folder, people=(3, 4), pictures=(3, 4))
    (folder / "s4").rename(folder / SECRET)
    (folder / f"{SECRET}.jpg").write_text("not a picture")
    write(folder / SECRET / "film.mp4", shot(1, 4))
    # Not grouped, because any new face may sway the suggestions about the family's.
    scan_folder(owner.folders.get(), quiet)
    finish_stages(IMPORT_STAGE, TRACKS_STAGE)
    photos = Photo.objects.filter(private=True)
    words = {"name": f"{SECRET}.pgm", "caption": SECRET, "keywords": [SECRET], "changed": True}
    photos.update(taken=datetime(1999, 2, 3), lat=47.27, lon=11.39, **words)
    finish_stages(INDEX_STAGE)

    faces = Face.objects.filter(photo__private=True).order_by("-photo__kind", "pk")
    of_secret, of_relative = (
        list(faces.filter(photo__files__directory=str(folder / name))) for name in (SECRET, "s3")
    )
    faces.update(person=family.person, guess=family.person.pk, doubt=1)
    decision = say(answers.move, by=owner, faces=of_secret, name=SECRET)
    secret = Person.objects.get(name=SECRET)
    say(answers.describe, by=owner, person=secret, name=SECRET, born=datetime(1970, 1, 2).date())
    say(answers.choose_cover, by=owner, faces=of_relative[:1], person=family.person)

    album = Album.objects.create(title=SECRET, creator=owner, private=True)
    for position, photo in enumerate(photos):
        Favourite.objects.create(member=owner, photo=photo)
        for each in (album, family.album):
            Entry.objects.create(album=each, photo=photo, position=position)
    Album.objects.update(cover=of_relative[0].photo)
    link = ShareLink.objects.create(creator=owner, album=album)
    photos.filter(faces=of_secret[1]).update(trashed=timezone.now())
    photos.filter(faces=of_secret[2]).update(archived=True)
    refresh_people(Person.objects.values_list("pk", flat=True))
    return {
        "album_id": album.pk,
        "decision_id": decision.pk,
        "face_id": of_secret[0].pk,
        "folder_id": owner.folders.get().pk,
        "link_id": link.pk,
        "other_id": secret.pk,
        "person_id": secret.pk,
        "photo_id": of_secret[0].photo_id,
    }


def records_of_everything():
    """Each list of Django's admin, and the page of its newest row."""
    for model in apps.get_models():
        if admin.site.is_registered(model):
            rows = f"/admin/records/{model._meta.app_label}/{model._meta.model_name}/"
            yield rows
            yield from (f"{rows}{row.pk}/change/" for row in model.objects.order_by("-pk")[:1])


def as_text(response):
    body = b"".join(response) if response.streaming else response.content
    text = CHANGES_BY_ITSELF.sub("", body.decode(errors="replace"))
    return f"{response.status_code} {response.get('Location')}\n{text}".splitlines()


def test_private_photos_change_no_page_and_no_picture_of_anyone_else(family, tmp_path):
    owner = family.visitors["member"]
    (tmp_path / "private").mkdir()
    keep_private(tmp_path / "private", owner.user)

    with leaving_no_trace():
        private = family.arguments | lead_a_private_life(family, tmp_path / "private")
        starts = [url for about in (family.arguments, private) for _, url in addresses(about)]
        starts += [f"/{box}/?q={word}" for box in SEARCH_BOXES for word in SECRET_WORDS]
        seen_by_owner = crawl(owner, (url for url in starts if "/records/" not in url))
        assert sum(SECRET in str(as_text(one)) for one in seen_by_owner.values()) > 15
        # Whatever a viewer or another member can open, the admin can too.
        tours = {
            "admin": [
                *(url for url in seen_by_owner if "/s/" not in url),
                *records_of_everything(),
            ],
            "link holder": [url for url in starts if url.startswith("/s/")],
        }
        with_them = {
            (visitor, url): as_text(response)
            for visitor, tour in tours.items()
            for url, response in crawl(family.visitors[visitor], tour).items()
        }

    differences = [
        "\n".join([f"{visitor}: {url}", *difflib.unified_diff(without, lines, n=0)])[:600]
        for (visitor, url), lines in with_them.items()
        if (without := as_text(get(family.visitors[visitor], url))) != lines
    ]
    assert not differences, "\n\n".join(differences)
