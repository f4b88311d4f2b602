"""Faces with made-up vectors, so that a test can say exactly who resembles whom."""

import io

import numpy as np
from PIL import Image

from clustering.calibration import shipped
from clustering.types import quiet
from photoapp.people.models import Chip, Face, Person, Recognition
from photoapp.people.spreading.survey import survey
from photoapp.people.summaries import refresh_people
from tests.making import make_face

MODEL = "sface"


def look(who, likeness=None):
    """A direction for each number. `likeness` maps other numbers to how far it leans to theirs."""
    point = np.random.default_rng(who).normal(size=128)
    return point + sum(share * look(other) for other, share in (likeness or {}).items())


def add_faces(appearance, count, person=None, **fields):
    Recognition.objects.update_or_create(pk=1, defaults={"active": MODEL})
    calibration, chip = shipped(MODEL), io.BytesIO()
    Image.new("RGB", (112, 112), "grey").save(chip, "JPEG")
    faces, unwhitening = [], np.linalg.inv(calibration.whitening)
    for _ in range(count):
        noise = np.random.default_rng(10_000 + Face.objects.count()).normal(size=128)
        point = appearance / np.linalg.norm(appearance) + 0.06 * noise
        vector = calibration.mean + point @ unwhitening
        described = {"model": MODEL, "quality": 0.9, "vector": vector.astype(np.float32).tobytes()}
        faces.append(make_face(person=person, **described | fields))
        Chip.objects.create(face=faces[-1], jpeg=chip.getvalue())
    return faces


def add_group(appearance, count):
    person = Person.objects.create()
    return person, add_faces(appearance, count, person)


def settle():
    """What follows any regrouping."""
    refresh_people(Person.objects.values_list("pk", flat=True))
    survey(quiet)


def people_of(faces):
    return [Face.objects.get(pk=face.pk).person_id for face in faces]
