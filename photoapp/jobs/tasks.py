"""The record of which file or photo has had which stage, and which still waits for it."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet, Sum

from photoapp.base.batches import batched
from photoapp.jobs.models import Job, Priority, Queue, State, Task
from photoapp.jobs.queue import finish
from photoapp.jobs.schedule import Need, Stage, stages


def of(kind: str) -> Queue[Task]:
    return Task.objects.filter(kind=kind)


def waiting(kind: str) -> QuerySet[Task, Any]:
    """The ids of the subjects that are queued or under way, as a subquery."""
    return of(kind).unfinished().values("subject")


def request(kind: str, needs: Iterable[Need], state: State = State.QUEUED) -> None:
    """Queue the stage afresh, whatever came of it before. Or else record it as DONE."""
    stage = stages()[kind]
    fixed = {"kind": kind, "state": state, "version": stage.version, "priority": stage.priority}
    fields = [f.name for f in Task._meta.fields if f.name not in ("id", "kind", "subject")]
    for batch in batched(needs):
        Task.objects.bulk_create(
            (Task(**fixed, **need._asdict()) for need in batch),
            update_conflicts=True,
            unique_fields=["kind", "subject"],
            update_fields=fields,
        )


def hurry(kind: str, need: Need) -> None:
    """Someone waits for this one. What has failed or is paused stays so."""
    task = of(kind).filter(subject=need.subject)
    if not task.filter(basis=need.basis).exclude(state=State.DONE).exists():
        request(kind, [need])
    task.unfinished().exclude(priority=Priority.URGENT).update(priority=Priority.URGENT)


def retry(rows: QuerySet[Task]) -> None:
    rows.update(state=State.QUEUED, worker="", attempts=0, error="", reached=0)


def wake(least: Priority) -> None:
    """Go on with what a disk's trouble held up."""
    kinds = [name for name, stage in stages().items() if stage.priority <= least]
    Task.objects.filter(state=State.PAUSED, kind__in=kinds).update(state=State.QUEUED)


def is_importing() -> bool:
    names = [name for name, stage in stages().items() if stage.priority == Priority.IMPORT]
    return Task.objects.unfinished().filter(kind__in=names).exists()


def ready(stage: Stage) -> QuerySet[Task]:
    """The tasks that may start now, in their order."""
    queued = of(stage.name).filter(state=State.QUEUED).order_by("priority", "rank", "pk")
    must_wait = stage.priority == Priority.IDLE and is_importing()
    return queued.filter(priority=Priority.URGENT) if must_wait else queued


def track(stage: Stage) -> Job | None:
    """Bring the stage's record of progress up to date. None unless it is under way."""
    running = {"kind": stage.name, "state": State.RUNNING}
    if not (ready(stage).exists() or Task.objects.filter(**running).exists()):
        for job in Job.objects.filter(**running):
            finish(job, State.DONE)
        return None
    job, _ = Job.objects.get_or_create(**running, defaults={"stage": stage.steps.title})
    left = of(stage.name).unfinished().aggregate(left=Sum("size", default=0))["left"]
    if newly_done := job.total - job.done - left:
        job.done += max(newly_done, 0)
        job.total = job.done + left
        job.save(update_fields=["done", "total"])
    return job
