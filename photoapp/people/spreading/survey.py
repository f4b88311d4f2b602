"""The background job that weighs every face, after regrouping or when an answer reaches far."""

from collections import defaultdict

from django.db import transaction

from clustering.types import Progress
from photoapp.base.batches import batched
from photoapp.people.models import Decision, Face, Person, comparable_faces
from photoapp.people.moves import Move, people_in, turn
from photoapp.people.placing import place
from photoapp.people.spreading import known
from photoapp.people.spreading.exemplars import choose_exemplars
from photoapp.people.spreading.judge import Judge
from photoapp.people.spreading.weighing import weigh_faces, weigh_groups
from photoapp.people.summaries import refresh_people

SURVEY_JOB = "survey"
GROUPS_A_BATCH = 150


def survey(progress: Progress) -> None:
    """Reports no stage: it follows many answers, and is nothing for the family to wait for."""
    unsettled = dict(Person.objects.exclude(unsettled_by=None).values_list("pk", "unsettled_by"))
    for people in batched(Person.objects.filter(size__gt=0).values_list("pk", flat=True)):
        with transaction.atomic():
            choose_exemplars(people)

    judge, unsure = Judge(), known.unsure()
    unconfirmed = comparable_faces().filter(confirmed=False)
    for ids in batched(unconfirmed.order_by("person", "pk").values_list("pk", flat=True)):
        faces = Face.objects.filter(pk__in=ids, model=judge.model)
        findings = weigh_faces(judge, faces, unsure, attracting=unsettled, releasing=unsettled)
        with turn():
            _move_on_behalf(findings.moves, unsettled)
            findings.save_questions()

    settled = known.settled_pairs()
    unnamed = Person.objects.wanting_a_name().values_list("pk", flat=True)
    for groups in batched(unnamed, GROUPS_A_BATCH):
        findings = weigh_groups(judge, groups, settled)
        with transaction.atomic():
            findings.save_questions()
    for person, decision in unsettled.items():
        Person.objects.filter(pk=person, unsettled_by=decision).update(unsettled_by=None)


def _move_on_behalf(moves: list[Move], unsettled: dict[int, int]) -> None:
    """Each move is added to the decision that caused it, so that undo takes it back too."""
    by_cause = defaultdict(list)
    for move in moves:
        by_cause[unsettled[move.after or move.before]].append(move)
    for decision in Decision.objects.filter(pk__in=by_cause, undone=None):
        refresh_people(people_in(place(by_cause[decision.pk], decision)))
