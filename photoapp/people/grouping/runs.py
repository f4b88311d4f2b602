"""Reclustering: new groups are computed aside, then swapped in by one transaction."""

from datetime import datetime
from typing import Any, cast

from django.db import transaction
from django.utils import timezone

import clustering
from clustering.types import Progress
from photoapp.base.batches import batched
from photoapp.base.errors import Refusal
from photoapp.jobs.models import Job
from photoapp.jobs.models import State as JobState
from photoapp.jobs.queue import Cancelled, enqueue, finish
from photoapp.people.grouping.evidence import StoredEvidence
from photoapp.people.grouping.snapshot import Snapshot, propose_moves, take_snapshot
from photoapp.people.models import Constraint, Edit, Face, Reclustering, Recognition
from photoapp.people.models.faces import comparable_faces
from photoapp.people.moves import Move, merges, move_suggestions, pack, people_in, reverse, unpack
from photoapp.people.spreading.survey import SURVEY_JOB
from photoapp.people.summaries import refresh_people

GROUP_JOB = "group"
"""All grouping is one kind of job, so only one runs at a time."""
RUNS_KEPT_WHOLE = 10

State = Reclustering.State


@transaction.atomic
def request_run(**choices: Any) -> Reclustering:
    """Queue a run. `choices` are fields of `Reclustering`."""
    Recognition.take_turn()
    if Reclustering.objects.filter(job__in=Job.objects.unfinished()).exists():
        raise Refusal("A reclustering is already running. Wait for it, or cancel it.")
    run = Reclustering(**choices)
    faces = comparable_faces().filter(**_scope(run)).count()
    if run.people and run.people > faces:
        raise Refusal(f"There cannot be {run.people:,} people among {faces:,} faces.")
    try:
        clustering.check_size(run.method, faces)
    except clustering.TooManyFaces as error:
        raise Refusal(error) from error
    run.save()
    run.job = Job.objects.create(kind=GROUP_JOB, options={"run_id": run.pk})
    run.save()
    return run


def compute(run: Reclustering, progress: Progress) -> None:
    if run.state != State.COMPUTING:
        return
    progress("Reading faces", 0, 0)
    run.as_of = timezone.now()
    moves = []
    if snapshot := take_snapshot(comparable_faces().filter(**_scope(run))):
        labels = clustering.cluster(
            snapshot.faces,
            snapshot.constraints,
            method=cast(clustering.Method, run.method),
            people=run.people,
            store=StoredEvidence(snapshot.ids),
            progress=progress,
        )
        moves = propose_moves(snapshot, labels)
    progress("Saving groups", 0, 0)
    with transaction.atomic():
        if Job.objects.filter(pk=run.job_id or 0, state=JobState.CANCELLED).exists():
            raise Cancelled
        Reclustering.objects.filter(state=State.PREVIEW).update(state=State.DISCARDED, moves=b"")
        run.state, run.moves, run.move_count = State.PREVIEW, pack(moves), _count_seen(moves)
        run.save()
        if not (run.preview and moves):
            apply(run)
            if snapshot and run.person is None:
                mark_grouped(snapshot, Face.Grouping.CLUSTERED)


@transaction.atomic
def apply(run: Reclustering) -> None:
    _advance(run, State.PREVIEW, State.APPLIED)
    made = swap_in(unpack(run.moves), run.as_of)
    run.moves, run.move_count, run.as_of = pack(made), _count_seen(made), timezone.now()
    run.save()
    older = Reclustering.objects.filter(state=State.APPLIED).order_by("-pk")[RUNS_KEPT_WHOLE:]
    Reclustering.objects.filter(pk__in=older.values("pk")).update(moves=b"")


@transaction.atomic
def roll_back(run: Reclustering) -> None:
    _advance(run, State.APPLIED, State.ROLLED_BACK)
    if not can_roll_back(run):
        raise Refusal("Only the latest reclustering that moved faces can be rolled back.")
    swap_in(reverse(unpack(run.moves)), run.as_of)
    run.moves = b""
    run.save()


@transaction.atomic
def discard(run: Reclustering) -> None:
    _advance(run, State.PREVIEW, State.DISCARDED)
    run.moves = b""
    run.save()


def cancel(run: Reclustering) -> None:
    if run.job and run.state == State.COMPUTING:
        finish(run.job, JobState.CANCELLED)


def can_roll_back(run: Reclustering) -> bool:
    later = Reclustering.objects.filter(state=State.APPLIED, pk__gt=run.pk, move_count__gt=0)
    return bool(run.moves) and not later.exists()


def swap_in(moves: list[Move], as_of: datetime | None) -> list[Move]:
    """Make the moves, but take no face from anyone whom an answer has touched since `as_of`."""
    Recognition.take_turn()
    merged = merges()
    since = {"decision__made__gte": as_of, "decision__undone": None}
    answered = {
        merged.get(person, person)
        for statements in (Constraint.objects.exclude(person=None), Edit.objects)
        for person in statements.filter(**since).values_list("person", flat=True)
    }
    made = move_suggestions(
        move for move in moves if merged.get(move.before, move.before) not in answered
    )
    refresh_people(people_in(made))
    enqueue(SURVEY_JOB)
    return made


def mark_grouped(snapshot: Snapshot, stage: Face.Grouping) -> None:
    for ids in batched(snapshot.ids[snapshot.grouping < stage].tolist()):
        Face.objects.filter(pk__in=ids, model=snapshot.faces.model).update(grouping=stage)


def _advance(run: Reclustering, expected: str, following: str) -> None:
    Recognition.take_turn()
    run.refresh_from_db()
    if run.state != expected:
        raise Refusal(f"That reclustering is already {run.state}.")
    run.state = following


def _count_seen(moves: list[Move]) -> int:
    """The count is shown to the admin, so it leaves out the faces in private photos."""
    private = set(Face.objects.filter(photo__private=True).values_list("pk", flat=True))
    return sum(move.face not in private for move in moves)


def _scope(run: Reclustering) -> dict[str, Any]:
    return {"person": run.person.current} if run.person else {}
