"""Reclustering: new groups are computed aside, then swapped in by one transaction."""

from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from clustering.types import Progress
from photoapp.base.batches import batched
from photoapp.base.errors import Refusal
from photoapp.jobs.models import Job
from photoapp.jobs.models import State as JobState
from photoapp.jobs.queue import Cancelled, enqueue, finish
from photoapp.people.grouping.snapshot import Snapshot, propose_moves, take_snapshot
from photoapp.people.grouping.trial import hold_trial, labels_by
from photoapp.people.models import Constraint, Edit, Face, Placement, Reclustering, Recognition
from photoapp.people.models.faces import comparable_faces
from photoapp.people.moves import Move, pack, people_in, turn, unpack
from photoapp.people.placing import place, place_again
from photoapp.people.spreading.survey import SURVEY_JOB
from photoapp.people.summaries import refresh_people

GROUP_JOB = "group"
"""All grouping is one kind of job, so only one runs at a time."""
RUNS_KEPT_WHOLE = 10

State = Reclustering.State


class Outcome(NamedTuple):
    """Counts of faces. Those that `stayed` are held by an answer, or were there already."""

    moved: int
    stayed: int


@transaction.atomic
def request_run(**choices: Any) -> Reclustering:
    """Queue a run. `choices` are fields of `Reclustering`."""
    Recognition.take_turn()
    if Reclustering.objects.filter(job__in=Job.objects.unfinished()).exists():
        raise Refusal("A reclustering is already running. Wait for it, or cancel it.")
    run = Reclustering(**choices)
    faces = comparable_faces().filter(**run.scope).count()
    if run.people and run.people > faces:
        raise Refusal(f"There cannot be {run.people:,} people among {faces:,} faces.")
    run.save()
    run.job = Job.objects.create(kind=GROUP_JOB, options={"run_id": run.pk})
    run.save()
    return run


def compute(run: Reclustering, progress: Progress) -> None:
    """Apply the result, unless it is a preview or its trial finds it worse than what there is."""
    if run.state != State.COMPUTING:
        return
    progress("Reading faces", 0, 0)
    run.as_of = timezone.now()
    moves = []
    if snapshot := take_snapshot(comparable_faces().filter(**run.scope)):
        moves = propose_moves(snapshot, labels_by(run, snapshot, progress))
    trial = None
    if run.job_id:  # Someone asked for it. The other runs follow imports, and must be quick.
        trial = hold_trial(run, progress)
        run.trial = trial or []
    progress("Saving groups", 0, 0)
    with turn():
        if Job.objects.filter(pk=run.job_id or 0, state=JobState.CANCELLED).exists():
            raise Cancelled
        if not run.preview:
            moves = _unrefuted(moves)
        Reclustering.objects.filter(state=State.PREVIEW).update(state=State.DISCARDED, moves=b"")
        run.state, run.moves, run.move_count = State.PREVIEW, pack(moves), _count_seen(moves)
        run.save()
        if not ((run.preview and moves) or (trial and trial.is_worse)):
            apply(run)
            if snapshot and run.person is None:
                mark_grouped(snapshot, Face.Grouping.CLUSTERED)


@transaction.atomic
def apply(run: Reclustering) -> Outcome:
    _advance(run, State.PREVIEW, State.APPLIED)
    proposed, made = run.move_count, place(unpack(run.moves), run=run)
    follow_up(made)
    run.moves, run.move_count, run.as_of = pack(made), _count_seen(made), timezone.now()
    run.save()
    older = Reclustering.objects.filter(state=State.APPLIED).order_by("-pk")[RUNS_KEPT_WHOLE:]
    Reclustering.objects.filter(pk__in=older.values("pk")).update(moves=b"")
    return Outcome(run.move_count, proposed - run.move_count)


@transaction.atomic
def roll_back(run: Reclustering) -> Outcome:
    _advance(run, State.APPLIED, State.ROLLED_BACK)
    if not can_roll_back(run):
        raise Refusal("Only the latest reclustering that moved faces can be rolled back.")
    moves = unpack(run.moves)
    _spare_named_groups(run)
    for ids in batched(move.face for move in moves):
        Placement.objects.filter(face__in=ids, run=run).delete()
    follow_up(undone := place_again(move.face for move in moves))
    run.moves = b""
    run.save()
    moved = _count_seen(undone)
    return Outcome(moved, _count_seen(moves) - moved)


@transaction.atomic
def discard(run: Reclustering) -> None:
    _advance(run, State.PREVIEW, State.DISCARDED)
    run.moves = b""
    run.save()


def cancel(run: Reclustering) -> None:
    if run.job and run.state == State.COMPUTING:
        finish(run.job, JobState.CANCELLED)


def waiting() -> Reclustering | None:
    """The result that awaits the admin's word. A newer one discards it, so there is one at most."""
    return Reclustering.objects.filter(state=State.PREVIEW).first()


def can_roll_back(run: Reclustering) -> bool:
    later = Reclustering.objects.filter(state=State.APPLIED, pk__gt=run.pk, move_count__gt=0)
    return bool(run.moves) and not later.exists()


def follow_up(made: list[Move]) -> None:
    refresh_people(people_in(made))
    enqueue(SURVEY_JOB)


def mark_grouped(snapshot: Snapshot, stage: Face.Grouping) -> None:
    for ids in batched(snapshot.ids[snapshot.grouping < stage].tolist()):
        Face.objects.filter(pk__in=ids, model=snapshot.faces.model).update(grouping=stage)


def _advance(run: Reclustering, expected: str, following: str) -> None:
    Recognition.take_turn()
    run.refresh_from_db()
    if run.state != expected:
        raise Refusal(f"That reclustering is already {run.state}.")
    run.state = following


def _unrefuted(moves: list[Move]) -> list[Move]:
    """A face that was confirmed meanwhile where it was keeps those that were to go with it."""
    vouched = set(Face.objects.filter(confirmed=True).values_list("pk", "person"))
    refuted = {(move.before, move.after) for move in moves if (move.face, move.before) in vouched}
    return [move for move in moves if (move.before, move.after) not in refuted]


def _spare_named_groups(run: Reclustering) -> None:
    """A group that the run founded keeps its faces while the answer that named it holds."""
    namings = Edit.objects.filter(
        field__in=["name", "merged_into", "ignored"],
        decision__made__gte=run.as_of,
        decision__undone=None,
    )
    for person, decision in namings.order_by("pk").values_list("person", "decision"):
        theirs = Placement.objects.filter(person=person)
        spoken_of = Constraint.objects.filter(person=person, decision__made__lt=run.as_of)
        first = theirs.order_by("pk").first()
        if first and first.run_id == run.pk and not spoken_of.exists():
            theirs.filter(run=run).update(run=None, decision=decision)


def _count_seen(moves: list[Move]) -> int:
    """The count is shown to the admin, so it leaves out the faces in private photos."""
    private = set(Face.objects.filter(photo__private=True).values_list("pk", flat=True))
    return sum(move.face not in private for move in moves)
