"""A job's life: queued, performed by one process, finished, and in the end forgotten."""

import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db.models import Max
from django.utils import timezone

from clustering.types import Progress, quiet
from photoapp.jobs import claims
from photoapp.jobs.models import Job, State

REPORT_SECONDS = 0.5
MEMORY = timedelta(days=30)


class Cancelled(Exception):
    pass


def enqueue(kind: str, **options: Any) -> Job:
    """Queue a job, unless the same one is already waiting."""
    waiting = Job.objects.filter(kind=kind, state=State.QUEUED)
    same = next((job for job in waiting if job.options == options), None)
    return same or Job.objects.create(kind=kind, options=options)


def claim(job_id: int) -> Job | None:
    return next(iter(claims.claim(Job.objects.filter(pk=job_id))), None)


def perform(job: Job, work: Callable[..., object], watcher: Progress = quiet) -> None:
    """Call `work(progress, **options)` for a claimed job, and record how it ended.

    Trouble that will pass is raised, and the job stays claimed until it is given back.
    """
    try:
        claims.check_record(job)
        work(_reporter(job, watcher), **job.options)
    except Cancelled:
        pass
    except Exception as error:
        finish(job, State.FAILED, str(claims.explain(error, job)))
    else:
        finish(job, State.DONE)


def finish(job: Job, state: State, error: str = "") -> None:
    Job.objects.unfinished().filter(pk=job.pk).update(
        state=state, error=error, finished=timezone.now()
    )


def prune() -> None:
    """The last of each kind stays, to say when it ran."""
    latest = Job.objects.values("kind").annotate(last=Max("pk")).values("last")
    Job.objects.filter(finished__lt=timezone.now() - MEMORY).exclude(pk__in=latest).delete()


def _reporter(job: Job, watcher: Progress) -> Progress:
    reported = 0.0

    def report(stage: str, done: int, total: int) -> None:
        nonlocal reported
        watcher(stage, done, total)
        if stage != job.stage:
            job.stage, job.stage_started = stage, timezone.now()
        elif time.monotonic() - reported < REPORT_SECONDS:
            return
        reported = time.monotonic()
        running = claims.held(Job.objects.filter(pk=job.pk))
        if not running.update(stage=stage, stage_started=job.stage_started, done=done, total=total):
            raise Cancelled

    return report
