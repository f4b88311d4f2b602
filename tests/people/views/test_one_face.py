"""What is said of one face in the viewer, and the pages that lead on from it."""

import re

import pytest

from clustering.types import quiet
from photoapp.people import answers
from photoapp.people.grouping.arrivals import group as group_new_faces
from photoapp.people.ledger import undo
from photoapp.people.models import Decision, Face, Person
from photoapp.people.review import Kind, topics
from tests.making import make_face, make_group, make_photo, say
from tests.people.synthetic import add_faces, add_group, look, people_of, settle


def send(client, page, **typed):
    """The page's form, as a browser sends it."""
    fields = {}
    for name, value in re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page.text):
        fields.setdefault(name, []).append(value)
    return client.post("/answers/", fields | {"next": "/people/"} | typed, follow=True)


def in_viewer(client, face, **typed):
    return send(client, client.get(f"/faces/{face.pk}/"), **typed)


def portraits(page):
    return {int(pk) for pk in re.findall(r'name="faces" value="(\d+)"', page.text)}


@pytest.mark.parametrize("action", ["name", "ignore"])
def test_one_face_leaves_its_group_and_the_rest_are_offered(as_member, action):
    group, (first, *rest) = add_group(look(1), 23)
    settle()

    offer = in_viewer(as_member, first, action=action, name="Anna")

    assert set(people_of(rest)) == {group.pk} != set(people_of([first]))
    assert Person.objects.wanting_a_name().get().size == 22
    assert portraits(offer) == {face.pk for face in rest}

    send(as_member, offer, action=action, odd=rest[0].pk)
    spoken_of = Face.objects.filter(confirmed=True)
    assert spoken_of.filter(person__ignored=action == "ignore").count() == 22
    assert people_of(rest[:1]) == [None]
    assert Person.objects.filter(size__gt=0).get().size == 22


def test_an_offer_that_was_put_off_comes_back_as_one_question_about_the_group(as_member):
    group, (first, *_) = add_group(look(1), 23)
    settle()
    in_viewer(as_member, first, action="name", name="Eve")

    match, *others = topics()
    assert (match.kind, match.person) == (Kind.MATCH, group.pk)
    assert Kind.CHECK not in [topic.kind for topic in others]


def test_naming_a_face_takes_the_name_from_the_suggestion_beside_it(as_member):
    anna, faces = add_group(look(1), 5)
    _, sisters = add_group(look(2), 3)
    beside = add_faces(look(2), 1, sisters[0].person, photo=faces[-1].photo)
    settle()
    say(answers.name, person=anna, faces=faces[:2], name="Anna")

    in_viewer(as_member, beside[0], action="name", name="Anna")

    assert people_of([faces[-1], *beside]) == [None, anna.pk]
    undo(Decision.objects.last(), None)
    assert people_of([faces[-1], *beside]) == [anna.pk, sisters[0].person_id]


def test_history_counts_no_private_face_among_the_familys(as_member, as_admin):
    group, (first, *_) = add_group(look(1), 3)
    add_faces(look(1), 1, group, photo=make_photo(private=True, owner=as_member.user))
    settle()

    send(as_member, in_viewer(as_member, first, action="name", name="Anna"), action="name")

    assert re.findall(r"Named (\d) face", as_admin.get("/history/").text)[0] == "2"


def test_the_offer_shows_no_face_from_someone_elses_photo(as_member):
    group, (first, second) = add_group(look(1), 2)
    add_faces(look(1), 1, group, photo=make_photo(private=True))
    settle()

    offer = in_viewer(as_member, first, action="name", name="Anna")

    assert portraits(offer) == {second.pk}
    assert "Another" not in offer.text


def test_a_face_that_held_a_hidden_group_together_is_named_without_a_dispute(as_member):
    group, faces = make_group()
    say(answers.hide, person=group, portraits=faces[:1])

    assert "Named 1 face Anna." in in_viewer(as_member, faces[0], action="name", name="Anna").text


def test_a_person_is_added_to_a_photo_once_unless_it_shows_them_twice(as_member):
    photo = make_photo()

    def add(**fields):
        given = {"action": "move", "photo": photo.pk, "name": "Anna", "next": "/people/"}
        return as_member.post("/answers/", given | fields, follow=True)

    add()
    assert "Anna is already in this photo." in add().text
    add(box="0.1,0.1,0.2,0.2")
    assert as_member.get(f"/photos/{photo.pk}/").text.count('class="chip"') == 1

    asked = add(box="0.6,0.6,0.2,0.2")
    assert "It shows Anna twice" in asked.text
    assert photo.faces.count() == 2
    send(as_member, asked, twice="yes")
    assert photo.faces.count() == 3


def test_the_suggested_tab_shows_only_suggestions(as_member):
    anna, faces = make_group(5)
    say(answers.name, person=anna, faces=faces[:2], name="Anna")
    tab = re.search(r'href="([^"]+)" ?>Suggested', as_member.get(f"/people/{anna.pk}/").text)[1]

    assert portraits(as_member.get(tab)) == {face.pk for face in faces[2:]}


def test_the_merge_dialog_offers_only_those_who_can_be_merged(as_member):
    for name in ("Anna", "Annie"):
        say(answers.move, faces=[make_face()], name=name)
    page = as_member.get(f"/people/{Person.objects.get(name='Anna').pk}/faces/").text
    source = re.search(r'id="merge".*?data-names="([^"]+)"', page, re.DOTALL)[1]

    assert re.findall(r'data-name="(\w+)"', as_member.get(source, {"q": "ann"}).text) == ["Annie"]


def test_people_and_the_review_agree_on_what_is_left_after_not_sure(as_member):
    group, faces = make_group()
    assert "Name them" in as_member.get("/people/").text

    say(answers.unsure, person=group, faces=faces, by=as_member.user)

    assert "Name them" not in as_member.get("/people/").text
    assert "1 person</a> still has no name" in as_member.get("/review/").text


def test_a_stranger_who_keeps_turning_up_is_asked_about_again(as_member):
    stranger, faces = add_group(look(1), 3)
    settle()
    say(answers.ignore, person=stranger, faces=faces)
    new = add_faces(look(1), 3)
    group_new_faces(quiet)
    settle()
    assert set(people_of(new)) == {stranger.pk}

    question = as_member.get("/review/")
    assert "many added since they were ignored" in question.text
    send(as_member, question, action="ignore")
    assert as_member.get("/review/").context["question"] is None
