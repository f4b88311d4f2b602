from datetime import date, datetime

import pytest

from photoapp.base.errors import Refusal
from photoapp.people import answers
from photoapp.people.ledger import Contradiction, redo, undo
from photoapp.people.models import Constraint, Decision, Face, Person
from tests.making import make_face, make_group, make_photo, say

pytestmark = pytest.mark.usefixtures("library")


def standing(faces):
    """Each face as its person's name or id, with a question mark while it is a suggestion."""
    rows = [Face.objects.get(pk=face.pk) for face in faces]
    return [
        face.person and f"{face.person.name or face.person_id}{'' if face.confirmed else '?'}"
        for face in rows
    ]


def named(name, size=3):
    person, faces = make_group(size)
    say(answers.name, person=person, faces=faces[:2], name=name)
    return person, faces


def contradicted(action, **answer):
    count = Decision.objects.count()
    with pytest.raises(Contradiction) as raised:
        say(action, **answer)
    assert Decision.objects.count() == count
    return [str(Decision.objects.get(pk=pk)) for pk in sorted(raised.value.decision_ids)]


def test_naming_confirms_only_the_faces_shown():
    person, faces = make_group(4)

    say(answers.name, person=person, faces=faces[:3], odd=faces[2:3], name="Anna")

    assert standing(faces) == ["Anna", "Anna", None, "Anna?"]
    assert Constraint.objects.count() == 3


def test_a_known_name_merges_the_group_and_undo_parts_them():
    anna, annas = named("Anna")
    group, faces = make_group()

    naming = say(answers.name, person=group, faces=faces[:1], other=anna)
    assert standing(faces) == ["Anna", "Anna?", "Anna?"]
    assert Person.objects.get(pk=group.pk).current == anna

    undo(naming, None)
    assert standing(annas + faces) == ["Anna", "Anna", "Anna?"] + [f"{group.pk}?"] * 3

    redo(naming)
    assert standing(faces) == ["Anna", "Anna?", "Anna?"]


def test_the_first_of_two_merges_can_be_undone_alone():
    (anna, annas), (ann, anns), (annie, annies) = named("Anna"), named("Ann"), named("Annie")
    first = say(answers.merge, person=annie, other=ann)
    say(answers.merge, person=ann, other=anna)

    undo(first, None)

    assert standing(annas + anns + annies) == [
        *("Anna", "Anna", "Anna?", "Anna", "Anna", "Anna?", "Annie", "Annie", "Annie?")
    ]


@pytest.mark.parametrize("order", [1, -1])
def test_undoing_a_merge_and_what_was_confirmed_since_parts_them_as_they_were(order):
    (anna, annas), (ann, anns) = named("Anna", size=5), named("Ann", size=5)
    before = standing(annas + anns)
    merging = say(answers.merge, person=ann, other=anna)
    confirming = say(answers.confirm, person=anna, faces=anns[2:4])

    for decision in [merging, confirming][::order]:
        undo(decision, None)

    assert standing(annas + anns) == before


def test_a_contradiction_names_the_earlier_answer_and_can_be_overruled():
    (_, annas), (ben, _) = named("Anna"), named("Ben")

    assert contradicted(answers.move, faces=annas[:1], other=ben) == [
        "Named 2 faces Anna, and suggested 1 more"
    ]
    overruling = say(answers.move, faces=annas[:1], other=ben, overrule=True)
    assert standing(annas) == ["Ben", "Anna", "Anna?"]

    undo(overruling, None)
    assert standing(annas) == ["Anna", "Anna", "Anna?"]


def test_merging_people_said_to_differ_is_a_contradiction():
    anna, _ = named("Anna")
    group, faces = make_group()
    say(answers.separate, person=group, other=anna, portraits=faces[:1])

    assert contradicted(answers.merge, person=group, other=anna) == ["Marked a group as not Anna"]


def test_merging_over_a_rejected_face_is_a_contradiction():
    (anna, _), (ben, bens) = named("Anna"), named("Ben")
    say(answers.reject, person=anna, faces=bens[:1])

    assert contradicted(answers.merge, person=ben, other=anna) == ["Marked 1 face as not Anna"]


def test_a_merge_does_not_bring_back_a_rejected_suggestion():
    (anna, _), (ann, anns) = named("Anna"), named("Ann")
    say(answers.reject, person=anna, faces=anns[2:])

    say(answers.merge, person=ann, other=anna)

    assert standing(anns) == ["Anna", "Anna", None]


def test_saying_different_after_a_relative_merged_them_can_part_them():
    (anna, _), (ann, anns) = named("Anna"), named("Ann")
    say(answers.merge, person=ann, other=anna)

    assert contradicted(answers.separate, person=ann, other=anna) == ["Merged Ann into Anna"]
    say(answers.separate, person=ann, other=anna, overrule=True)

    assert standing(anns[:2]) == ["Ann", "Ann"]


def test_a_face_confirmed_before_a_merge_can_be_rejected_after_it():
    (anna, _), (ann, anns) = named("Anna"), named("Ann")
    say(answers.merge, person=ann, other=anna)

    say(answers.reject, person=anna, faces=anns[:1], overrule=True)

    assert standing(anns) == [None, "Anna", "Anna?"]


def test_two_relatives_who_agree_each_keep_their_answer():
    group, faces = make_group()
    first = say(answers.name, person=group, faces=faces, name="Anna")
    say(answers.confirm, person=group, faces=faces)

    undo(first, None)

    assert Face.objects.filter(confirmed=True).count() == 3


def test_a_second_relative_cannot_rename_a_group_from_a_stale_question():
    group, faces = make_group()
    say(answers.name, person=group, faces=faces, name="Anna")

    assert contradicted(answers.name, person=group, faces=faces, name="Ben") == [
        "Named 3 faces Anna"
    ]


def test_a_stale_page_names_its_own_faces_and_not_those_that_took_their_place():
    group, newcomers = make_group()
    shown = [make_face(), make_face()]

    say(answers.name, person=group, faces=shown, name="Anna")

    assert standing(shown + newcomers) == ["Anna", "Anna"] + [f"{group.pk}?"] * 3


def test_a_stale_page_cannot_hide_a_group_that_it_did_not_show():
    group, _ = make_group()

    with pytest.raises(Refusal, match="regrouped"):
        say(answers.hide, person=group, portraits=[make_face()])


def test_a_birth_date_keeps_a_person_out_of_earlier_photos():
    anna, _ = named("Anna")
    early = make_face(make_photo(taken=datetime(2009, 12, 31)), person=anna)

    birth = say(answers.describe, person=anna, name="Anna", born=date(2010, 1, 1))
    assert standing([early]) == [None]
    assert contradicted(answers.confirm, person=anna, faces=[early]) == ["Set Anna’s birth date"]

    undo(birth, None)
    assert standing([early]) == ["Anna?"]


def test_splitting_and_dismissing():
    anna, faces = named("Anna", size=5)

    say(answers.split, person=anna, faces=faces[2:4])
    dismissal = say(answers.dismiss, faces=faces[4:])

    someone = str(Person.objects.last().pk)
    assert standing(faces) == ["Anna", "Anna", someone, someone, None]
    undo(dismissal, None)
    assert standing(faces[4:]) == ["Anna?"]
    assert Person.objects.get(pk=anna.pk).size == 3


def test_undoing_an_earlier_rename_leaves_the_later():
    anna, faces = named("Anna")
    first = say(answers.describe, person=anna, name="Ann")
    second = say(answers.describe, person=anna, name="Annie")

    undo(first, None)
    assert standing(faces[:1]) == ["Annie"]
    undo(second, None)
    assert standing(faces[:1]) == ["Anna"]
