"""A reclustering is judged on confirmed faces that are hidden from it."""

from io import StringIO

import pytest
from django.core.management import call_command

from clustering.types import quiet
from photoapp.base.errors import Refusal
from photoapp.library.models import Photo
from photoapp.people import answers
from photoapp.people.grouping import runs
from photoapp.people.grouping.arrivals import group
from photoapp.people.grouping.trial import Marks, Trial
from photoapp.people.models import Reclustering
from tests.making import say
from tests.people.synthetic import add_faces, add_group, look, settle
from tests.people.test_reclustering import groups, recluster

pytestmark = pytest.mark.usefixtures("library")


@pytest.fixture
def anna():
    """Twelve of sixteen faces are confirmed, hers and Ben's. Blank chips leave `vlm` clueless."""
    for who, name in enumerate(["Ben", "Anna"]):
        person, faces = add_group(look(who), 16)
        settle()
        say(answers.name, person=person, faces=faces[:12], name=name)
    return person


def command(*arguments):
    call_command("recluster", *arguments, stdout=(output := StringIO()))
    return output.getvalue()


@pytest.mark.parametrize("preview", [True, False])
def test_a_worse_result_waits_until_it_was_seen(anna, as_admin, preview):
    before, run = groups(), recluster(method="vlm", preview=preview)

    page = as_admin.get(run.get_absolute_url()).text
    assert "worse than the present groups" in page
    assert "Of 12 confirmed faces hidden from it, it keeps 0% right; now 100%." in page
    assert groups() == before

    as_admin.post(f"{run.get_absolute_url()}apply/")
    assert groups() != before


def test_a_result_that_is_as_good_is_applied(anna):
    (new,) = add_faces(look(1), 1)

    run = recluster(method="ncut")

    assert Trial.of(run) == (12, (12, 0), (12, 0))
    assert groups()[new.pk] == anna.pk


def test_now_is_the_method_that_made_the_present_groups(anna):
    runs.apply(worse := recluster(method="vlm"))
    run = recluster()
    assert Trial.of(run) == (12, (12, 0), (0, 0))

    runs.roll_back(run)
    runs.roll_back(worse)
    assert Trial.of(recluster()).now == (12, 0)


def test_a_method_that_was_applied_before_is_judged_again_once_photos_have_arrived(anna):
    runs.apply(recluster(method="vlm"))
    add_faces(look(1), 1, anna)

    assert Trial.of(recluster(method="vlm")).is_worse


def test_one_person_is_judged_on_their_own_faces(anna):
    say(answers.confirm, person=anna, faces=add_faces(look(1), 8, anna))

    assert Trial.of(recluster(person=anna, method="vlm")) == (10, (0, 0), (10, 0))


def test_more_faces_with_the_wrong_person_is_worse():
    trial = Trial(300, new=Marks(299, 1), now=Marks(290, 0))

    assert trial.is_worse
    assert str(trial).endswith("99% right; now 96%. It gives 1 to the wrong person; now 0.")


def test_private_photos_take_no_part(anna):
    secret = add_faces(look(7), 6, anna)
    say(answers.confirm, person=anna, faces=secret)
    Photo.objects.filter(faces__in=secret).update(private=True)

    assert Trial.of(recluster()) == (12, (12, 0), (12, 0))


def test_too_few_confirmed_faces_are_said_to_be_so(as_admin):
    add_faces(look(1), 4)

    run = recluster()

    assert run.state == "applied"
    assert "too few confirmed faces" in as_admin.get(run.get_absolute_url()).text


def test_a_run_after_an_import_holds_no_trial(anna):
    add_faces(look(1), 20)

    group(quiet)

    assert Reclustering.objects.values_list("state", "trial").get() == ("applied", None)


def test_the_command_says_how_to_see_and_apply_what_it_held(anna):
    before, said = groups(), command("--method", "vlm")
    assert said.startswith("Nothing was changed")
    assert runs.waiting().get_absolute_url() in said
    assert "recluster --apply" in said
    assert groups() == before

    assert command("--apply").startswith("Moved 8 faces.")
    with pytest.raises(Refusal, match="No reclustering is waiting"):
        command("--apply")
