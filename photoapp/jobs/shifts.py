"""A worker's turn at a stage: claim a few tasks, prepare each, then store them all at once."""

import math
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from photoapp.base.errors import NotNow, Refusal, is_disk_full
from photoapp.jobs import claims, tasks
from photoapp.jobs.models import Priority, State, Task
from photoapp.jobs.schedule import Shift, Stage


def _must_give_way(task: Task) -> bool:
    if not _rows([task]).exists():
        raise NotNow("Another worker may have it by now.")
    awaited = tasks.of(task.kind).filter(state=State.QUEUED, priority=Priority.URGENT)
    return task.priority == Priority.IDLE and (tasks.is_importing() or awaited.exists())


def work_shift(stage: Stage, workers: int = 1) -> int:
    """Returns how many tasks there were. The `workers` share out the last, to finish together."""
    ready = tasks.ready(stage)
    claimed = claims.claim(ready, math.ceil(ready[: workers * stage.steps.batch].count() / workers))
    subjects = stage.steps.subjects.in_bulk([task.subject for task in claimed])
    _rows([task for task in claimed if task.subject not in subjects]).delete()
    prepared = {}
    for task in (task for task in claimed if task.subject in subjects):
        try:
            claims.check_record(task)
            shift = Shift(task, _must_give_way)
            prepared[shift] = stage.steps.prepare(subjects[task.subject], shift)
        except Exception as error:
            _fail(stage, task, subjects[task.subject], error)
    try:
        _store(stage, prepared, subjects)
    except Exception as error:
        if len(prepared) > 1 and not claims.will_pass(error):
            claims.give_back(_rows([shift.task for shift in prepared]), as_suspects=True)
        else:
            for shift in prepared:
                _fail(stage, shift.task, subjects[shift.task.subject], error)
    return len(claimed)


def _rows(claimed: list[Task]) -> QuerySet[Task]:
    return claims.held(Task.objects.filter(pk__in=[task.pk for task in claimed]))


@transaction.atomic
def _store(stage: Stage, prepared: dict[Shift, Any], subjects: dict[int, Any]) -> None:
    """What was queued afresh meanwhile has changed, so its result is dropped."""
    ours = _rows([shift.task for shift in prepared])
    ids = set(ours.values_list("pk", flat=True))
    shifts = [shift for shift in prepared if shift.task.pk in ids]
    if shifts:
        stage.steps.store({subjects[shift.task.subject]: prepared[shift] for shift in shifts})
    for shift in shifts:
        if shift.stop < math.inf:
            left = max(shift.task.size - round(shift.stop - shift.start), 0)
            _rows([shift.task]).update(reached=shift.stop, size=left)
            claims.give_back(_rows([shift.task]))
    ours.update(state=State.DONE, version=stage.version, worker="", attempts=0, error="")


@transaction.atomic
def _fail(stage: Stage, task: Task, subject: Any, error: Exception) -> None:
    # Trying again at once, a video's copy would only fill the disk again.
    is_patient = stage.priority == Priority.IDLE and is_disk_full(error)
    reason: Refusal = NotNow("The disk is full.") if is_patient else claims.explain(error, subject)
    if _rows([task]).exists():
        stage.steps.fail(subject, reason)
    state = State.PAUSED if isinstance(reason, NotNow) else State.FAILED
    _rows([task]).update(state=state, worker="", attempts=0, error=str(reason))
