from contextlib import suppress

import pytest

from clustering.types import quiet
from photoapp.base.errors import Refusal
from photoapp.jobs import queue
from photoapp.people import answers
from photoapp.people.grouping import runs
from photoapp.people.grouping.arrivals import group
from photoapp.people.models import Face, Person, Reclustering
from tests.making import say
from tests.people.synthetic import add_faces, add_group, look, people_of, settle

pytestmark = pytest.mark.usefixtures("library")


@pytest.fixture
def muddle():
    """One group that holds two people, and a third person who has no group."""
    person, firsts = add_group(look(1), 8)
    seconds, thirds = add_faces(look(2), 5, person), add_faces(look(3), 4)
    settle()
    return person, firsts, seconds, thirds


def recluster(watcher=quiet, **choices):
    run = runs.request_run(**choices)
    queue.perform(queue.claim(run.job_id), group, watcher)
    return Reclustering.objects.get(pk=run.pk)


def groups():
    return dict(Face.objects.values_list("pk", "person"))


def test_the_larger_part_keeps_the_address(muddle):
    person, firsts, seconds, thirds = muddle

    recluster()

    assert set(people_of(firsts)) == {person.pk}
    assert len({person.pk, None, *people_of(seconds), *people_of(thirds)}) == 4


def test_a_name_stays_with_its_confirmed_faces(muddle):
    person, firsts, seconds, _ = muddle
    say(answers.name, person=person, faces=seconds[:2], name="Anna")

    recluster()

    assert set(people_of(seconds)) == {person.pk}
    assert person.pk not in people_of(firsts)


def test_one_person_alone(muddle):
    person, _, seconds, thirds = muddle

    recluster(person=person)

    assert person.pk not in people_of(seconds)
    assert set(people_of(thirds)) == {None}


def test_preview_apply_and_roll_back(muddle, as_admin):
    before = groups()

    run = recluster(preview=True)
    changes = as_admin.get(run.get_absolute_url()).context["changes"]
    assert (changes.joined, changes.moved, changes.released, changes.new_groups) == (4, 5, 0, 2)
    assert groups() == before

    as_admin.post(f"{run.get_absolute_url()}apply/")
    assert len(set(groups().values())) == 3
    assert "already applied" in as_admin.post(f"{run.get_absolute_url()}apply/", follow=True).text

    as_admin.post(f"{run.get_absolute_url()}roll-back/")
    assert groups() == before


def test_rolling_back_keeps_a_person_who_was_named_since(muddle):
    *_, thirds = muddle
    run = recluster()
    third = Person.objects.get(pk=people_of(thirds)[0])
    say(answers.name, person=third, faces=thirds[:1], name="Cai")

    runs.roll_back(run)

    assert set(people_of(thirds)) == {third.pk}


@pytest.fixture
def joined():
    """Anna and a second group, which a run that is told of one person puts together."""
    (anna, annas), (_, others) = add_group(look(1), 8), add_group(look(2), 5)
    settle()
    say(answers.name, person=anna, faces=annas[:2], name="Anna")
    return anna, annas, others


def test_rolling_back_restores_the_earlier_groups_less_a_face_rejected_since(joined, as_admin):
    anna, annas, others = joined
    before, run = groups(), recluster(people=1)
    assert set(people_of(others)) == {anna.pk}
    say(answers.reject, person=anna, faces=annas[-1:])
    say(answers.confirm, person=anna, faces=others[:1])

    page = as_admin.post(f"{run.get_absolute_url()}roll-back/", follow=True).text

    assert groups() == before | {annas[-1].pk: None, others[0].pk: anna.pk}
    assert "Moved 4 faces. Answers keep 1 face in place." in page


def test_a_preview_still_applies_after_a_cover_was_chosen(muddle):
    person, firsts, seconds, _ = muddle
    run = recluster(preview=True)
    say(answers.choose_cover, person=person, faces=firsts[:1])

    runs.apply(run)

    assert person.pk not in people_of(seconds)


def test_a_group_that_was_named_during_a_run_is_not_dissolved_by_it():
    (_, _), (group, faces) = add_group(look(1), 8), add_group(look(2), 5)
    settle()

    def name_meanwhile(stage, done, total):
        if stage == "Saving groups":
            say(answers.name, person=group, faces=faces[:1], name="Ben")

    recluster(name_meanwhile, people=1)

    assert set(people_of(faces)) == {group.pk}


@pytest.mark.parametrize("how", ["placed", "clustered"])
def test_a_new_face_never_joins_a_stranger_who_was_seen_once(how):
    add_group(look(2), 20)
    say(answers.ignore, faces=add_faces(look(1), 1))
    Face.objects.update(grouping=Face.Grouping.CLUSTERED)
    new = add_faces(look(1), 2)

    group(quiet) if how == "placed" else recluster()

    assert Person.objects.wanting_a_name().filter(faces__in=new).count() == 2


def test_answers_given_during_a_run_survive_it(muddle):
    person, firsts, seconds, thirds = muddle

    def answer_meanwhile(stage, done, total):
        if stage == "Saving groups":
            say(answers.move, faces=seconds[:1], name="Ben")
            say(answers.dismiss, faces=thirds[:1])
            say(answers.reject, person=person, faces=firsts[-1:], portraits=firsts[:1])

    assert recluster(answer_meanwhile).state == "applied"

    assert Face.objects.get(pk=seconds[0].pk, confirmed=True).person.name == "Ben"
    assert people_of([thirds[0], firsts[-1]]) == [None, None]
    assert None not in people_of(thirds[1:])


@pytest.mark.parametrize("method", ["auto", "vlm", "ncut"])
def test_dying_at_any_stage_leaves_the_old_groups_whole(muddle, monkeypatch, method):
    before, run, deaths = groups(), runs.request_run(method=method), set()

    def die_once_a_stage(stage, done=0, total=0):
        if stage not in deaths:
            deaths.add(stage)
            raise SystemExit

    # The last death comes inside the swap, after the faces have been moved.
    monkeypatch.setattr(runs, "enqueue", die_once_a_stage)
    while Reclustering.objects.get().state == "computing":
        assert groups() == before
        with suppress(SystemExit):
            group(die_once_a_stage, run_id=run.pk)

    assert len(deaths) >= 4
    assert groups() != before


def test_cancelling_changes_nothing(muddle):
    before = groups()

    def cancel(stage, done, total):
        if stage == "Saving groups":
            runs.cancel(Reclustering.objects.get())

    assert recluster(cancel).status == "Cancelled"
    assert groups() == before


def test_one_runs_at_a_time(muddle):
    runs.request_run()

    with pytest.raises(Refusal, match="already running"):
        runs.request_run()


def test_more_people_than_faces_is_refused(muddle):
    with pytest.raises(Refusal, match="500 people among 17 faces"):
        runs.request_run(method="ncut", people=500)
