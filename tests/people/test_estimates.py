"""Dating by faces, with made-up vectors that say exactly how old each looks."""

from datetime import date, datetime

import numpy as np
import pytest

from clustering.ages import look_of
from clustering.calibration import shipped
from photoapp.library.models import Photo
from photoapp.maintenance.export import records
from photoapp.people import answers
from photoapp.people.estimates import Dater
from photoapp.people.models import Person
from tests.making import make_photo, say
from tests.people.synthetic import MODEL, add_faces, look, settle

pytestmark = pytest.mark.usefixtures("library")
SCANNED = {"taken": datetime(2024, 3, 9), "taken_source": "file"}


def photo_at(age, person, **fields):
    photo = make_photo(**{"taken": datetime(1945 + age, 7, 1), "taken_source": "exif"} | fields)
    (face,) = add_faces(look(1), 1, person, photo=photo)
    calibration, vector = shipped(MODEL), np.frombuffer(face.vector, np.float32)
    slope = calibration.age_weights[:-1]
    vector = vector + slope * (look_of(age) - calibration.looks(vector[None])) / (slope @ slope)
    face.vector = vector.astype(np.float32).tobytes()
    face.save()
    return photo


@pytest.fixture
def grandpa():
    person = Person.objects.create()
    photos = [photo_at(age, person) for age in (2, 5, 8, 14, 20, 31)]
    settle()
    say(answers.name, person=person, faces=[photos[0].faces.get()], name="Grandpa")
    return person


def guess_of(photo):
    return Dater().guesses([Photo.objects.get(pk=photo.pk)]).get(photo.pk)


def test_a_scan_is_dated_from_the_other_photos_and_shown_as_a_guess(grandpa, as_viewer):
    scan = photo_at(6, grandpa, **SCANNED)

    years = guess_of(scan).years
    page = as_viewer.get(f"/photos/{scan.pk}/").text

    assert 1945 <= years.first <= 1951 <= years.last <= 1958
    assert "so this may be from" in page
    assert "Date it" not in page
    assert [each["taken_estimate"] for each in records() if each["taken_estimate"]] == [
        [f"{years.first}-01-01", f"{years.last}-12-31"]
    ]


def test_a_birth_date_is_enough_and_one_dated_photo_is_not():
    person = Person.objects.create()
    dated, scan = photo_at(30, person), photo_at(3, person, **SCANNED)
    assert guess_of(scan) is None

    born = date(1945, 2, 1)
    say(answers.describe, person=person, portraits=dated.faces.all()[::1], name="Jo", born=born)

    assert abs(guess_of(scan).years.likeliest - 1948) <= 1


def test_no_photo_is_dated_before_its_baby_was_born():
    person, born = Person.objects.create(), date(1945, 9, 15)
    scan = photo_at(0, person, **SCANNED)
    say(answers.describe, person=person, portraits=[scan.faces.get()], name="Jo", born=born)

    assert born <= guess_of(scan).day < date(1948, 1, 1)


def test_private_photos_date_nothing_of_the_familys():
    person = Person.objects.create()
    for age in (2, 5, 8):
        photo_at(age, person, private=True)

    assert guess_of(photo_at(6, person, **SCANNED)) is None


def test_only_a_date_that_the_faces_contradict_is_questioned(grandpa, as_member):
    right, wrong = photo_at(7, grandpa), photo_at(4, grandpa, taken=datetime(2019, 1, 1))

    assert guess_of(right) is None
    assert guess_of(wrong).years.last < 1960
    assert "Is that date right?" in as_member.get(f"/photos/{wrong.pk}/").text


def test_a_box_of_scans_is_dated_in_one_step_and_undone(grandpa, as_member):
    box = [photo_at(3, grandpa, **SCANNED), photo_at(15, grandpa, **SCANNED), make_photo(**SCANNED)]
    box.append(photo_at(4, grandpa, taken=datetime(2019, 1, 1)))
    sent = {"photos": [photo.pk for photo in box], "next": "/people/"}

    def years():
        return [Photo.objects.get(pk=photo.pk).taken.year for photo in box]

    page = as_member.post("/corrections/by-faces/", sent, follow=True)
    assert "to date 2 photos" in page.text
    assert years() == [pytest.approx(1948, abs=2), pytest.approx(1960, abs=4), 2024, 2019]
    assert "no other date" in as_member.post("/corrections/by-faces/", sent, follow=True).text

    as_member.post(next(iter(page.context["messages"])).extra_tags)
    assert years() == [2024, 2024, 2024, 2019]
