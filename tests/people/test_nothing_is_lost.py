"""A library put through answers, undo, imports, reclusterings and model changes, in any order."""

import shutil
import tempfile
from contextlib import suppress
from copy import copy
from functools import cache, partial
from pathlib import Path

import pytest
from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from benchmarks.harness.samples import reference
from clustering.faces.recognisers import RECOGNISERS
from clustering.types import quiet
from photoapp.base.errors import Refusal
from photoapp.people import answers, face_models
from photoapp.people.grouping import runs
from photoapp.people.grouping.arrivals import group
from photoapp.people.ledger import Contradiction, redo, undo
from photoapp.people.models import Constraint, Decision, Face, Person, Reclustering, Recognition
from photoapp.people.review import Kind, next_question, topics
from photoapp.people.spreading.survey import survey
from tests.making import copy_faces, finish_work, import_folder, say

numbers = st.integers(0, 1000)
ACTIONS = sorted(answers.ACTIONS.values(), key=lambda action: action.__name__)


def said():
    """All that follows from the decisions in force."""
    faces = Face.objects.values_list("pk", "confirmed", "person", "dismissed", "rejected")
    people = Person.objects.values_list("pk", "name", "hidden", "ignored", "cover", "merged_into")
    return (
        {
            pk: (confirmed and person, dismissed, rejected)
            for pk, confirmed, person, dismissed, rejected in faces
            if confirmed or dismissed or rejected
        },
        {pk: facts for pk, *facts in people if any(facts)},
    )


def groups():
    return dict(Face.objects.values_list("pk", "person"))


def pick(rows, number):
    rows = list(rows.order_by("pk"))
    return rows[number % len(rows)] if rows else None


def remembering(load, name):
    """The real models, which look at each picture only once however often it is imported."""
    models, found = copy(load(name)), {}
    find = models.find
    models.find = lambda picture: (
        found.get(picture.tobytes()) or found.setdefault(picture.tobytes(), find(picture))
    )
    return models


class Family(RuleBasedStateMachine):
    can_change_models = False

    def __init__(self):
        super().__init__()
        self.start = transaction.savepoint()
        self.photos = Path(tempfile.mkdtemp())
        self.stack = []  # Each decision in force, with what had been said before it.
        import_folder(copy_faces(self.photos, people=(2, 3, 4), pictures=(1, 2, 3)))
        survey(quiet)

    def teardown(self):
        for decision in Decision.objects.order_by("summary", "pk"):
            undo(decision, None)
        left = said()
        transaction.savepoint_rollback(self.start)
        shutil.rmtree(self.photos)
        assert left == ({}, {})

    def changes_nothing_said(self, work):
        before = said()
        work()
        survey(quiet)
        assert said() == before

    @rule(
        action=st.sampled_from(ACTIONS),
        faces=st.lists(numbers, min_size=1, max_size=3),
        other=st.none() | numbers,
        overrule=st.booleans(),
        regret=st.booleans(),
    )
    def answer(self, action, faces, other, overrule, regret):
        shown = list({pick(Face.objects, number) for number in faces})
        person, before, grouped = shown[0].person, said(), groups()
        other = None if other is None else pick(Person.objects.filter(size__gt=0), other)
        portraits = [each.portrait for each in (person, other) if each and each.portrait]
        about = {"faces": shown, "person": person, "other": other, "portraits": portraits}
        try:
            decision = say(action, name=f"Name {len(self.stack)}", overrule=overrule, **about)
        except (Contradiction, Refusal):
            assert (said(), groups()) == (before, grouped)
            return
        if regret:
            undo(decision, None)
            assert (said(), groups()) == (before, grouped)
            redo(decision)
        self.stack.append((decision, before))

    @precondition(lambda self: self.stack)
    @rule()
    def undo_the_latest(self):
        decision, before = self.stack.pop()
        undo(decision, None)
        assert said() == before

    @precondition(lambda self: self.stack)
    @rule(number=numbers)
    def undo_any_then_redo_it(self, number):
        decision, _ = self.stack[number % len(self.stack)]
        self.changes_nothing_said(lambda: (undo(decision, None), redo(decision)))

    @rule(person=st.integers(2, 5), picture=st.integers(4, 10))
    def add_a_photo(self, person, picture):
        self.changes_nothing_said(
            lambda: import_folder(copy_faces(self.photos, [person], [picture]))
        )

    @rule(method=st.sampled_from(Reclustering.Method.values), people=st.none() | st.integers(1, 5))
    def recluster(self, method, people):
        run = runs.request_run(method=method, people=people)
        self.changes_nothing_said(lambda: group(quiet, run_id=run.pk))
        run.job.delete()

    @rule()
    def roll_back(self):
        with suppress(Refusal):
            self.changes_nothing_said(lambda: runs.roll_back(Reclustering.objects.last()))

    @precondition(lambda self: self.can_change_models)
    @rule()
    def change_models(self):
        (other,) = set(RECOGNISERS) - {Recognition.get().active}
        self.changes_nothing_said(lambda: (face_models.choose(other), finish_work()))
        assert set(Face.objects.values_list("model", flat=True)) == {other}

    @invariant()
    def no_face_is_where_it_was_said_not_to_be(self):
        for face in Face.objects.exclude(person=None).select_related("person"):
            assert not face.dismissed
            assert face.person_id not in (face.rejected or ())
            assert face.person.merged_into_id is None

    @invariant()
    def only_a_later_merge_joins_people_said_to_differ(self):
        for apart in Constraint.objects.in_force().filter(kind=Constraint.Kind.APART):
            if apart.person.current == apart.other.current:
                later = Decision.objects.filter(pk__gt=apart.decision_id, undone=None)
                assert later.filter(edits__field="merged_into").exists()

    @invariant()
    def counts_are_right(self):
        for person in Person.objects.all():
            assert person.size == person.faces.values("photo").distinct().count()

    @invariant()
    def nothing_answered_is_asked(self):
        question = next_question(topics())
        if question and question.kind == Kind.CHECK:
            for face in question.faces:
                assert not face.confirmed
                assert question.person.pk not in (face.rejected or ())
        elif question:
            assert not (question.person and question.person.name)


@pytest.mark.parametrize("can_change_models", [False, True])
def test_nothing_said_is_ever_lost(library, settings, monkeypatch, can_change_models):
    if can_change_models:
        settings.FACE_MODELS = str(reference("models"))
    monkeypatch.setattr(face_models, "_load", cache(partial(remembering, face_models._load)))
    monkeypatch.setattr(Family, "can_change_models", can_change_models)

    run_state_machine_as_test(Family, settings=QUICK)


QUICK = settings(
    max_examples=4,
    stateful_step_count=30,
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
