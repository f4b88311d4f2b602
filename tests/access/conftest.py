from dataclasses import dataclass
from pathlib import Path

import pytest
from django.contrib.auth.hashers import make_password
from django.test import Client

from benchmarks.working import finish_stages
from photoapp.accounts.models import Invitation
from photoapp.albums.models import Album, Entry
from photoapp.library.models import Folder, Photo
from photoapp.people import answers
from photoapp.people.models import Face, Person, Reclustering
from photoapp.search.indexing import INDEX_STAGE
from photoapp.sharing.models import ShareLink
from tests.making import copy_faces, say
from tests.videos.clips import import_with_videos, shot, write


@dataclass
class Family:
    markup: str
    """It is part of every name and text in the library."""
    visitors: dict[str, Client]
    folder: Path
    album: Album
    person: Person
    link: ShareLink
    arguments: dict[str, object]
    """What each parameter of an address stands for."""


@pytest.fixture
def family(as_admin, as_member, as_viewer, tmp_path):
    """A library with one of everything, and a visitor of each rank."""
    markup = "\"'><i onclick=x>"
    for client in (as_admin, as_member, as_viewer):
        client.user.username += markup
        client.user.save()
    folder = copy_faces(tmp_path / markup / markup, people=(2, 3), pictures=(1, 2))
    (folder / "s2" / "1.pgm").rename(folder / f"{markup}.pgm")
    write(folder / f"{markup}.mp4", shot(1, 3))
    (folder / f"{markup}.jpg").write_text(markup)
    import_with_videos(folder.parent)
    Reclustering.objects.all().delete()
    Photo.objects.update(caption=markup, keywords=[markup])
    finish_stages(INDEX_STAGE)

    # A video has every address that a photo has, and more.
    face = Face.objects.get(photo__kind="video")
    naming = {"faces": [face], "person": face.person, "name": f"Ann {markup} Ivy"}
    decision = say(answers.name, by=as_member.user, **naming)
    person = Person.objects.named().get()
    album = Album.objects.create(title=markup, description=markup, creator=as_member.user)
    for position, photo in enumerate(Photo.objects.filter(name__startswith=markup)):
        Entry.objects.create(album=album, photo=photo, position=position)
    choices = {"shows_names": True, "shows_places": True, "gives_originals": True}
    link = ShareLink.objects.create(
        creator=as_member.user, album=album, title=markup, password=make_password("open"), **choices
    )
    holder = Client()
    holder.post(f"{link.get_absolute_url()}unlock/", {"password": "open"})
    invitation = Invitation.objects.create(sender=as_admin.user, name=markup)

    visitors = {"anonymous": Client(), "link holder": holder}
    visitors |= {"viewer": as_viewer, "member": as_member, "admin": as_admin}
    arguments = {
        "album_id": album.pk,
        "correction_id": 1,
        "decision_id": decision.pk,
        "face_id": face.pk,
        "file_id": face.photo.files.get().pk,
        "folder_id": Folder.objects.get().pk,
        "group_id": Face.objects.exclude(person=person).exclude(person=None).last().person_id,
        "invitation_id": invitation.pk,
        "invitation.token": invitation.token,
        "link_id": link.pk,
        "member_id": as_viewer.user.pk,
        "merging": 0,
        "number": 0,
        "other_id": person.pk,
        "person_id": person.pk,
        "photo_id": face.photo_id,
        "revision_id": 1,
        "role": "member",
        "run_id": Reclustering.objects.create(member=as_admin.user, person=person).pk,
        "reclustering_step.name": "cancel",
        "token": link.token,
        # Those of Django's admin.
        "app_label": "library",
        "content_type_id": 1,
        "object_id": 1,
    }
    return Family(markup, visitors, folder, album, person, link, arguments)
