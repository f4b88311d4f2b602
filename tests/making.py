"""Small libraries for tests: rows made directly, or real pictures imported in this process."""

import shutil
import uuid
from datetime import datetime

from django.conf import settings

from benchmarks.harness.samples import att_faces
from benchmarks.working import finish_stages
from clustering.types import quiet
from photoapp.accounts.models import Member
from photoapp.ingest.planning import plan
from photoapp.ingest.scanning import scan
from photoapp.jobs import tasks
from photoapp.jobs.schedule import stages
from photoapp.library.folders import add_folder
from photoapp.library.models import IMPORT_STAGE, Folder, Photo
from photoapp.people.answers import Answer, give
from photoapp.people.face_models import FACES_STAGE, TRACKS_STAGE
from photoapp.people.grouping.arrivals import group
from photoapp.people.models import Face, Person
from photoapp.people.summaries import refresh_people
from photoapp.videos.copying import COPY_STAGE


def make_photo(**fields):
    """A photo whose one file says nothing, and is not on the disk."""
    defaults = {"name": "photo.jpg", "width": 400, "height": 300, "taken": datetime(2020, 6, 1)}
    owner = fields.pop("owner", None)
    if fields.get("private") and not owner:
        owner, _ = Member.objects.get_or_create(username="Somebody else")
    photo = Photo.objects.create(digest=uuid.uuid4().hex * 2, owner=owner, **defaults | fields)
    folder, _ = Folder.objects.get_or_create(path=f"/nowhere/{owner}", owner=owner)
    # A photo that changes takes its name from its file again.
    is_taken = folder.files.filter(name=photo.name).exists()
    name = f"{photo.pk:08}.jpg" if is_taken else photo.name
    place = {"folder": folder, "directory": folder.path, "name": name}
    photo.files.create(**place, size=1, modified_ns=1, status="missing" if photo.missing else "ok")
    return photo


def make_face(photo=None, **fields):
    """A face with no vector: it can be answered about, and is never clustered."""
    face = Face.objects.create(photo=photo or make_photo(), box=(0.3, 0.3, 0.2, 0.2), **fields)
    if face.person:
        face.placements.create(person=face.person, was_loose=True)
    return face


def make_group(size=3):
    person = Person.objects.create()
    faces = [make_face(person=person) for _ in range(size)]
    refresh_people([person.pk])
    person.refresh_from_db()
    return person, faces


def say(action, *, by=None, overrule=False, **answer):
    """Give an answer as a page would, with every row read afresh. Returns the decision."""

    def fresh(value):
        if isinstance(value, list | tuple):
            return [fresh(item) for item in value]
        return type(value).objects.get(pk=value.pk) if isinstance(value, Face | Person) else value

    given = Answer(**{field: fresh(value) for field, value in answer.items()})
    return give(by, action, given, overrule=overrule)


def dead_process():
    """The name of a process that has ended and left its unlocked file behind."""
    (settings.HOME / "processes").mkdir(exist_ok=True)
    (settings.HOME / "processes/dead").touch()
    return "dead"


def copy_faces(folder, people=(2, 3, 4), pictures=range(1, 7)):
    """Fill a folder with AT&T pictures, in one subfolder a person."""
    for person in people:
        (folder / f"s{person}").mkdir(parents=True, exist_ok=True)
        for picture in pictures:
            name = f"s{person}/{picture}.pgm"
            shutil.copy(att_faces() / name, folder / name)
    return folder


def import_folder(root):
    """What `scan` does, but for the videos."""
    scan(quiet, folder_id=add_folder(root).pk)
    finish_work()


def scan_all():
    for folder in Folder.objects.all():
        scan(quiet, folder.pk)
    finish_work()
    finish_stages("index")


def finish_work():
    finish_stages(IMPORT_STAGE, FACES_STAGE)
    group(quiet)


def due_stages():
    """Those of the videos' stages that have work and may do it now."""
    plan()
    return [name for name in (TRACKS_STAGE, COPY_STAGE) if tasks.ready(stages()[name]).exists()]
