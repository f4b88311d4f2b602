"""Taking back everything since some point, in any order, restores that point's people.

Set KINDRED_TEST_STORIES to the number of stories for a long run.
"""

import os
import random
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from clustering.types import quiet
from photoapp.base.errors import Refusal
from photoapp.people import answers
from photoapp.people.grouping import arrivals, runs
from photoapp.people.ledger import Contradiction, redo, undo
from photoapp.people.ledger.restate import restate_everything
from photoapp.people.models import Decision, Face, Person, Placement, Reclustering
from photoapp.people.spreading import nearby
from photoapp.people.spreading.survey import survey
from tests.making import make_photo, say
from tests.people.synthetic import add_faces, add_group, look, settle

LOOKS = [look(1), look(2, {1: 0.8}), look(3), look(4)]
ACTIONS = [*answers.ACTIONS.values(), *[answers.name, answers.merge, answers.reject] * 2]
numbers = st.integers(0, 1000)


def pick(rows, number):
    rows = list(rows.order_by("pk"))
    return rows[number % len(rows)] if rows else None


def faces_now():
    rows = Face.objects.values_list("pk", "person", "confirmed", "dismissed", "rejected")
    return {pk: tuple(standing) for pk, *standing in rows}


def people_now():
    fields = "name", "born", "hidden", "ignored", "cover", "merged_into"
    return {pk: facts for pk, *facts in Person.objects.values_list("pk", *fields) if any(facts)}


def names_now():
    return dict(Face.objects.values_list("pk", "person__name"))


def in_force():
    return set(Decision.objects.filter(undone=None))


def applied():
    return Reclustering.objects.filter(state="applied", move_count__gt=0).order_by("pk")


@dataclass
class Point:
    faces: dict
    people: dict
    decisions: set
    runs: set
    last_placement: int

    @classmethod
    def now(cls):
        return cls(faces_now(), people_now(), in_force(), {*applied()}, Placement.objects.last().pk)


class Family(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.start = transaction.savepoint()
        muddle, _ = add_group(LOOKS[0], 6)
        add_faces(LOOKS[2], 3, muddle)
        add_group(LOOKS[1], 4)
        add_group(LOOKS[2], 3)
        add_faces(LOOKS[3], 3)
        add_faces(LOOKS[0], 1, muddle, photo=make_photo(taken=datetime(2001, 1, 1)))
        Face.objects.update(grouping=Face.Grouping.CLUSTERED)
        settle()
        self.point = Point.now()

    def teardown(self):
        transaction.savepoint_rollback(self.start)

    @initialize(chance=numbers.map(random.Random))
    def begin(self, chance):
        self.chance = chance

    @rule(times=st.integers(1, 3))
    def answer(self, times):
        for _ in range(times):
            self.answer_once(self.chance)
            survey(quiet)

    def answer_once(self, chance):
        face = pick(Face.objects.filter(dismissed=False), chance.randrange(1000))
        theirs = list(Face.objects.filter(person=face.person, dismissed=False).order_by("pk"))
        shown = chance.sample(theirs, min(len(theirs), chance.randint(1, 4)))
        action, others = chance.choice(ACTIONS), Person.objects.filter(size__gt=0)
        if action in (answers.name, answers.move):
            others = others.named() if chance.random() < 0.6 else others.none()
        other = pick(others.exclude(pk=face.person_id or 0), chance.randrange(1000))
        other = None if action is answers.describe else other
        before, names = faces_now(), names_now()
        try:
            decision = say(
                action,
                faces=shown,
                odd=shown[2:3],
                person=face.person,
                other=other,
                portraits=[each.portrait for each in (face.person, other) if each],
                name=f"Name {Decision.objects.count()}",
                born=chance.choice([None, date(2010, 1, 1)]),
                alone=chance.random() < 0.2,
                overrule=chance.random() < 0.7,
            )
        except (Contradiction, Refusal):
            assert faces_now() == before
        else:
            self.check_counts(str(decision), names)

    def check_counts(self, summary, names_before):
        if said := re.fullmatch(
            r"Named (\d+) faces? (.+?)(?:, and suggested (\d+) more)?", summary
        ):
            theirs = Face.objects.filter(person__name=said[2])
            gained = [face for face in theirs if names_before[face.pk] != said[2]]
            assert sum(not face.confirmed for face in gained) == int(said[3] or 0), summary
            assert sum(face.confirmed for face in gained) <= int(said[1])
            assert theirs.filter(confirmed=True).count() >= int(said[1])

    @rule(who=st.sampled_from(range(len(LOOKS))), count=st.integers(1, 3))
    def arrive(self, who, count):
        add_faces(LOOKS[who], count)
        arrivals.group(quiet)

    @rule(people=st.none() | st.integers(2, 6), answers_first=st.booleans())
    def recluster(self, people, answers_first):
        run = runs.request_run(people=people, preview=True)
        arrivals.group(quiet, run_id=run.pk)
        run.job.delete()
        if answers_first:
            self.answer_once(self.chance)
            survey(quiet)
        with suppress(Refusal):  # It had nothing to change.
            self.moves_as_many_as_it_says(runs.apply, run)

    @precondition(lambda self: applied().exists() and runs.can_roll_back(applied().last()))
    @rule()
    def roll_back(self):
        self.moves_as_many_as_it_says(runs.roll_back, run := applied().last())
        if run in self.point.runs:  # There is no way back to before a roll-back.
            survey(quiet)
            self.point = Point.now()

    def moves_as_many_as_it_says(self, step, run):
        before, outcome = faces_now(), step(run)
        assert sum(now != before[pk] for pk, now in faces_now().items()) == outcome.moved

    @precondition(lambda self: Decision.objects.exists())
    @rule(number=numbers)
    def undo_or_redo(self, number):
        self.toggle(pick(Decision.objects, number))

    def toggle(self, decision):
        redo(decision) if Decision.objects.get(pk=decision.pk).undone else undo(decision, None)

    @rule()
    def go_back_or_mark_a_point(self):
        point = self.point
        steps = sorted(in_force() ^ point.decisions, key=lambda decision: decision.pk)
        steps += [None] * len({*applied()} - point.runs)
        for decision in self.chance.sample(steps, len(steps)):
            self.toggle(decision) if decision else runs.roll_back(applied().last())
            survey(quiet)

        # New photos cannot be taken back, and may have given a loose face company.
        arrived = Placement.objects.filter(pk__gt=point.last_placement, decision=None, run=None)
        joined = {each.face_id for each in arrived if not point.faces.get(each.face_id, [0])[0]}
        now = faces_now()
        assert {pk: now[pk] for pk in point.faces.keys() - joined} == {
            pk: point.faces[pk] for pk in point.faces.keys() - joined
        }
        assert people_now() == point.people
        self.answer(times=1)
        self.point = Point.now()

    @invariant()
    def the_rows_are_what_the_record_adds_up_to(self):
        survey(quiet)
        before = faces_now()
        restate_everything()
        assert faces_now() == before
        for person in Person.objects.all():
            assert person.size == person.faces.values("photo").distinct().count()


@pytest.mark.parametrize("faces_at_once", [nearby.FACES_AT_ONCE, 5])
def test_undoing_everything_since_a_point_restores_it(library, monkeypatch, faces_at_once):
    monkeypatch.setattr(nearby, "FACES_AT_ONCE", faces_at_once)
    run_state_machine_as_test(Family, settings=STORIES)


STORIES = settings(
    max_examples=int(os.environ.get("KINDRED_TEST_STORIES", 3)),
    stateful_step_count=20,
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
