import pytest

from clustering.types import quiet
from photoapp.jobs.models import Job
from photoapp.people import answers
from photoapp.people.ledger import undo
from photoapp.people.models import Face, Person
from photoapp.people.review import Kind, next_question, topics
from photoapp.people.spreading import nearby
from photoapp.people.spreading.survey import SURVEY_JOB, survey
from tests.making import say
from tests.people.synthetic import add_faces, add_group, look, people_of, settle

pytestmark = pytest.mark.usefixtures("library")


def asked():
    return next_question(topics())


def name(group, faces, text):
    settle()
    return say(answers.name, person=group, faces=faces, name=text)


def test_the_largest_group_is_asked_first_and_the_queue_ends():
    (small, _), (large, _) = add_group(look(1), 3), add_group(look(2), 20)
    settle()

    for group in (large, small):
        question = asked()
        assert (question.kind, question.person) == (Kind.NAME, group)
        assert len(question.faces) <= 12
        say(answers.name, person=group, faces=question.faces, name=f"Person {group.pk}")

    assert asked() is None


def test_a_group_that_mixes_two_people_shows_both():
    group, _ = add_group(look(1), 20)
    intruder = add_faces(look(2), 1, group, quality=0.5)
    settle()

    assert intruder[0] in asked().faces


def test_a_name_makes_a_similar_group_a_yes_or_no_question_asked_once():
    (anna, faces), (twin, _) = add_group(look(1), 8), add_group(look(2, {1: 0.8}), 6)
    name(anna, faces, "Anna")

    question = asked()
    assert (question.kind, question.person, question.other) == (Kind.MATCH, twin, anna)

    say(answers.separate, person=twin, other=anna, faces=question.faces, portraits=question.faces)
    assert [topic.kind for topic in topics()] == [Kind.NAME]


def test_a_confirmed_face_that_is_not_anna_rules_out_its_whole_group():
    (anna, faces), (twin, twins) = add_group(look(1), 8), add_group(look(2, {1: 0.8}), 6)
    name(anna, faces, "Anna")

    say(answers.confirm, person=twin, faces=twins[:1], portraits=twins[:1])
    say(answers.reject, person=anna, faces=twins[:1])

    assert Kind.MATCH not in [topic.kind for topic in topics()]


def test_a_name_spreads_to_loose_faces_but_not_within_one_photo():
    anna, faces = add_group(look(1), 5)
    loose, beside = add_faces(look(1), 2), add_faces(look(1), 1, photo=faces[0].photo)

    naming = name(anna, faces, "Anna")
    assert people_of(loose + beside) == [anna.pk, anna.pk, None]
    assert not Face.objects.filter(pk=loose[0].pk, confirmed=True).exists()

    undo(naming, None)
    assert people_of(loose) == [None, None]


@pytest.mark.parametrize("at_once", [300, 3])
def test_rejecting_a_siblings_faces_takes_the_rest_of_hers_along(monkeypatch, at_once):
    monkeypatch.setattr(nearby, "FACES_AT_ONCE", at_once)
    monkeypatch.setattr(nearby, "NEAREST", at_once)
    anna, annas = add_group(look(1), 20)
    sisters = add_faces(look(2, {1: 0.4}), 12, anna)
    name(anna, annas[:6], "Anna")

    rejection = say(answers.reject, person=anna, faces=sisters[:3])
    if Job.objects.filter(kind=SURVEY_JOB).exists():
        survey(quiet)

    sister = Person.objects.last()
    assert people_of(annas + sisters) == [anna.pk] * 20 + [sister.pk] * 12
    assert asked().person == sister
    undo(rejection, None)
    assert people_of(sisters) == [anna.pk] * 12


@pytest.mark.parametrize("reply", [answers.confirm, answers.reject, answers.unsure])
def test_a_doubtful_face_is_asked_about_once(reply):
    anna, annas = add_group(look(1), 20)
    doubtful = add_faces(look(2), 1, anna, quality=0.5)
    name(anna, annas[:6], "Anna")

    question = asked()
    assert (question.kind, question.person, question.faces) == (Kind.CHECK, anna, doubtful)
    say(reply, person=anna, faces=doubtful)

    assert Kind.CHECK not in [topic.kind for topic in topics()]


def test_single_faces_come_last_and_stop_after_a_few_strangers():
    group, faces = add_group(look(1), 2)
    for stranger in range(2, 22):
        add_faces(look(stranger), 1)
    settle()

    assert asked().person == group
    say(answers.name, person=group, faces=faces, name="Anna")
    kinds = []
    while question := asked():
        kinds.append(question.kind)
        say(answers.ignore, faces=question.faces)

    assert kinds == [Kind.LONER] * 5


@pytest.mark.parametrize("reply", [answers.ignore, answers.unsure])
def test_a_stranger_is_not_asked_about_again(reply):
    stranger, faces = add_group(look(1), 4)
    settle()

    decision = say(reply, person=stranger, faces=faces)
    assert asked() is None

    undo(decision, None)
    assert asked().person == stranger


def test_skipping_is_for_one_visitor_and_can_be_taken_back(as_member, as_admin):
    add_group(look(1), 4)
    settle()

    page = as_member.post("/review/skip/", {"key": asked().key}, follow=True).text

    assert "Go through the 1 you skipped" in page
    assert as_admin.get("/review/").context["question"]
    assert as_member.post("/review/skip/", follow=True).context["question"]


def test_picking_faces_rejects_the_others(as_member):
    anna, annas = add_group(look(1), 3)
    name(anna, annas, "Anna")
    faces = add_faces(look(2), 1) + add_faces(look(3), 1)
    ids = [face.pk for face in faces]

    fields = {"action": "confirm", "person": anna.pk, "picking": "yes"}
    as_member.post("/answers/", fields | {"faces": ids, "picked": ids[0]})

    assert people_of(faces) == [anna.pk, None]
    assert Face.objects.get(pk=ids[1]).rejected == [anna.pk]


def test_a_tag_with_no_face_in_it_attracts_nobody():
    joe, hoods = add_group(look(1), 3)
    Face.objects.update(quality=0)
    passers_by = add_faces(look(1), 2)

    name(joe, hoods, "Joe")

    assert people_of(passers_by) == [None, None]
    assert Kind.CHECK not in [topic.kind for topic in topics()]


def test_two_groups_that_match_each_other_are_one_question():
    add_group(look(1), 4)
    add_group(look(1), 4)
    settle()

    assert [topic.kind for topic in topics()].count(Kind.MATCH) == 1
