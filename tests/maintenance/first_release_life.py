"""Run by the first release's own `shell`: a family uses it, through its pages where it has them."""

import json
import os
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from photoapp.accounts.models import Invitation, Member
from photoapp.albums.models import Album
from photoapp.library.models import Photo
from photoapp.people.models import Decision, Face, Person
from photoapp.sharing.models import ShareLink


def join(name, role):
    member = Member(username=name, role=role)
    member.set_password(f"{name}'s long password")
    member.save()
    client = Client()
    client.force_login(member, "django.contrib.auth.backends.ModelBackend")
    return client


def post(client, address, **data):
    response = client.post(address, data)
    assert response.status_code in (200, 302), (address, response.status_code)


def photo(path):
    folder, name = path.split("/")
    files = Photo.objects.filter(files__name=name).values_list("pk", "files__directory")
    return next(pk for pk, directory in files if directory.endswith(folder))


def face(path):
    return Face.objects.get(photo=photo(path))


mum, ben, _ = join("Mum", "admin"), join("Ben", "member"), join("Zoë", "viewer")
secret = Path(os.environ["PRIVATE_UPLOAD"]).read_bytes()
piece = {"piece": SimpleUploadedFile("piece", secret), "size": len(secret), "offset": 0}
post(
    ben, "/upload/piece/", key="a" * 32, name="surprise.pgm", modified=10**12, private="on", **piece
)
call_command("scan")

anna = face("s2/1.pgm")
post(mum, "/answers/", action="name", faces=[anna.pk], person=anna.person_id, name="Anna")
post(ben, "/answers/", action="move", faces=[face("s3/1.pgm").pk], name="Søren")
anna = Person.objects.get(name="Anna")
post(mum, "/answers/", action="reject", faces=[face("s4/2.pgm").pk], person=anna.pk)
post(mum, "/answers/", action="move", faces=[face("s4/1.pgm").pk], name="Mistake")
post(mum, f"/history/{Decision.objects.last().pk}/undo/")

post(mum, "/corrections/date/", photos=[photo("s2/3.pgm")], day="1984-07-21", clock="14:30")
post(ben, "/corrections/caption/", photos=[photo("s2/4.pgm")], caption="At the lighthouse")
post(mum, "/corrections/rotate/", photos=[photo("s4/6.pgm")], quarters=1)
chosen = [photo("s2/4.pgm"), photo("s3/2.pgm")]
post(mum, "/photos/change/", action="add", photos=chosen, title="Summer")
post(ben, "/photos/change/", action="favourite", photos=[photo("s3/3.pgm")])
post(mum, "/photos/change/", action="archive", photos=[photo("s3/4.pgm")])
post(mum, "/photos/change/", action="trash", photos=[photo("s3/5.pgm")])
post(mum, "/albums/new/", title="All of Anna", search="Anna", order="oldest")
album = Album.objects.get(title="Summer")
post(mum, f"/albums/{album.pk}/share/", title="For Gran", password="sesame")
call_command("scan")

addresses = {
    "person": f"/people/{anna.pk}/",
    "album": f"/albums/{album.pk}/",
    "smart album": f"/albums/{Album.objects.get(title='All of Anna').pk}/",
    "link": f"/s/{ShareLink.objects.get().token}/",
    "private": f"/photos/{Photo.objects.get(private=True).pk}/",
    "live": f"/photos/{photo('extras/IMG_1.JPG')}/",
    "tagged": f"/photos/{photo('extras/tagged.jpg')}/",
    "session": mum.cookies["kindred_session"].value,
}

# That release only suspended what these two had made, until they were given their place back.
addresses["suspended"] = []
for name, change, reversal in (("Ida", "close", "reopen"), ("Tom", "role/viewer", "role/admin")):
    client, member = join(name, "admin"), Member.objects.get(username=name)
    post(client, f"/albums/{album.pk}/share/", title="Suspended")
    post(client, "/admin/family/", name=f"{name}'s friend", role="member")
    post(mum, f"/admin/family/{member.pk}/{change}/")
    made = [ShareLink.objects.get(creator=member), Invitation.objects.get(sender=member)]
    addresses["suspended"].append(
        {
            "reversal": f"/admin/family/{member.pk}/{reversal}/",
            "links": [each.get_absolute_url() for each in made],
            "session": client.cookies["kindred_session"].value,
            "stays logged in": change != "close",
        }
    )
print(json.dumps(addresses))
