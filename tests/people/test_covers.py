from datetime import datetime

import pytest

from clustering.types import quiet
from photoapp.ingest.planning import resume
from photoapp.jobs.models import Job
from photoapp.jobs.schedule import chores
from photoapp.people import answers, covers
from photoapp.people.models import Person
from photoapp.people.summaries import SUMMARIES_JOB, refresh_people
from tests.making import make_face, make_photo, say


@pytest.fixture
def lena(library):
    return Person.objects.create()


def seen(person, year, quality, source="exif", **fields):
    photo = make_photo(taken=datetime(year, 6, 1), taken_source=source)
    return make_face(photo, person=person, quality=quality, **fields)


def cover_of(person):
    refresh_people([person.pk])
    return Person.objects.get(pk=person.pk).portrait


@pytest.mark.parametrize(
    ("worse", "better"),
    [
        pytest.param((1990, 1), (2020, 0.8), id="an adult, not the baby"),
        pytest.param((2020, 0.6), (2019, 1), id="much clearer and nearly as recent"),
        pytest.param((2020, 0.2), (1990, 1), id="never a blur"),
        pytest.param((2024, 1, "file"), (2010, 0.9), id="a new scan is not recent"),
        pytest.param((2024, 0.8, "file"), (2010, 0.9, "file"), id="without dates, the clearest"),
        pytest.param((2020, 0.2), (2010, 0.9, "file"), id="undated before blurred"),
    ],
)
def test_a_cover_is_clear_and_recent(lena, worse, better):
    _, best, _ = seen(lena, *worse), seen(lena, *better), seen(lena, *worse)

    assert cover_of(lena) == best


def test_only_a_much_later_suggestion_replaces_a_confirmed_face_and_is_marked(as_viewer, lena):
    baby, _ = seen(lena, 1990, 1), seen(lena, 1994, 1)
    say(answers.name, person=lena, faces=[baby], name="Lena")
    assert cover_of(lena) == baby
    assert "suggested-portrait" not in as_viewer.get("/people/").text

    adult = seen(lena, 2020, 1)

    assert cover_of(lena) == adult
    assert "suggested-portrait" in as_viewer.get("/people/").text


def test_an_unnamed_group_keeps_the_face_that_it_is_known_by(lena):
    baby, _ = seen(lena, 1990, 1, confirmed=True), seen(lena, 2020, 1)

    assert cover_of(lena) == baby


@pytest.mark.parametrize("source", ["exif", "file"])
def test_of_very_many_suggestions_only_the_latest_are_weighed(lena, monkeypatch, source):
    monkeypatch.setattr(covers, "SHORTLIST", 2)
    _, best, _ = (seen(lena, *face, source) for face in ((2018, 1), (2019, 0.8), (2020, 0.6)))
    seen(lena, 1990, 1, "file")
    Person.objects.update(size=covers.MANY_PHOTOS + 1)

    assert (cover_of(lena), Person.objects.get().size) == (best, 4)


def test_a_chosen_cover_always_wins(lena):
    baby, adult = seen(lena, 1990, 0.1), seen(lena, 2020, 1)
    say(answers.name, person=lena, faces=[baby, adult], name="Lena")
    assert cover_of(lena) == adult

    say(answers.choose_cover, person=lena, faces=[baby])

    assert cover_of(lena) == baby


def test_an_upgrade_chooses_the_covers_again(lena):
    baby, adult = seen(lena, 1990, 1), seen(lena, 2020, 1)
    Person.objects.update(size=2, portrait=baby)

    resume()
    chores()[Job.objects.unfinished().get(kind=SUMMARIES_JOB).kind].run(quiet)

    assert Person.objects.get().portrait == adult
