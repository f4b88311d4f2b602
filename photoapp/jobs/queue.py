"""A job's life: queued, claimed by one process, finished, or taken back if that process dies."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone

from clustering.types import Progress, quiet
from photoapp.base.errors import Refusal, unexpected, will_pass
from photoapp.jobs import presence
from photoapp.jobs.models import Job

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
REPORT_SECONDS = 0.5


class Cancelled(Exception):
    pass


def enqueue(kind: str, **options: Any) -> Job:
    """Queue a job, unless the same one is already waiting."""
    waiting = Job.objects.filter(kind=kind, state=Job.State.QUEUED)
    same = next((job for job in waiting if job.options == options), None)
    return same or Job.objects.create(kind=kind, options=options)


def claim(job_id: int) -> Job | None:
    """The job, if it was still queued and no other of its kind is running."""
    try:
        with transaction.atomic():
            claimed = Job.objects.filter(pk=job_id, state=Job.State.QUEUED).update(
                state=Job.State.RUNNING, worker=presence.identity(), attempts=F("attempts") + 1
            )
    except IntegrityError:
        return None
    return Job.objects.get(pk=job_id) if claimed else None


def perform(job: Job, work: Callable[..., object], watcher: Progress = quiet) -> None:
    """Call `work(progress, **options)` for a claimed job, and record how it ended.

    Trouble that will pass is raised, and the job stays claimed until it is given back.
    """
    try:
        work(_reporter(job, watcher), **job.options)
    except Cancelled:
        pass
    except Refusal as refusal:
        finish(job, Job.State.FAILED, str(refusal))
    except Exception as error:
        if will_pass(error):
            raise
        logger.exception("The %s job failed", job.kind)
        finish(job, Job.State.FAILED, unexpected(error))
    else:
        finish(job, Job.State.DONE)


def finish(job: Job, state: Job.State, error: str = "") -> None:
    Job.objects.unfinished().filter(pk=job.pk).update(
        state=state, error=error, finished=timezone.now()
    )


def requeue_abandoned(*, blame: bool) -> None:
    """Take back the jobs of dead processes. `blame`: the job may be what killed its process."""
    for job in Job.objects.filter(state=Job.State.RUNNING).exclude(worker=""):
        if presence.is_alive(job.worker):
            continue
        is_suspect = blame and presence.has_died(job.worker)
        if is_suspect and job.attempts >= MAX_ATTEMPTS:
            finish(job, Job.State.FAILED, "It stopped its worker each time. Is memory short?")
        else:
            Job.objects.filter(pk=job.pk, worker=job.worker, state=Job.State.RUNNING).update(
                state=Job.State.QUEUED, worker="", attempts=job.attempts if is_suspect else 0
            )


def give_back() -> None:
    """Return this process's job to the queue, with no mark against it."""
    held = Job.objects.filter(worker=presence.identity(), state=Job.State.RUNNING)
    held.update(state=Job.State.QUEUED, worker="", attempts=0)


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
        running = Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, worker=job.worker)
        if not running.update(stage=stage, stage_started=job.stage_started, done=done, total=total):
            raise Cancelled

    return report
