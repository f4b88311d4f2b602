"""The files that wait to be read, and how workers share them."""

import math

from django.db import connection, transaction
from django.db.models import F, QuerySet, prefetch_related_objects
from django.utils import timezone

from photoapp.jobs import presence
from photoapp.jobs.models import Job
from photoapp.jobs.queue import MAX_ATTEMPTS, finish
from photoapp.library.models import File

IMPORT_JOB = "import"
BATCH_SIZE = 8


def waiting() -> QuerySet[File]:
    return File.objects.filter(queued=True)


def busy_workers() -> set[str]:
    return set(waiting().filter(worker__gt="").values_list("worker", flat=True))


@transaction.atomic
def claim_files(workers: int = 1) -> list[File]:
    """The next few files. One that a dead worker held comes alone, to find which was to blame.

    The last files are shared out among the `workers`, so that these finish together.
    """
    free = waiting().filter(worker="").order_by("attempts", "pk")
    share = math.ceil(free[: workers * BATCH_SIZE].count() / workers)
    skip_locked = connection.features.has_select_for_update_skip_locked
    files = list(free.select_for_update(skip_locked=skip_locked)[:share])
    prefetch_related_objects(files, "folder")
    files = [file for file in files if not file.attempts] or files[:1]
    File.objects.filter(pk__in=[file.pk for file in files]).update(
        worker=presence.identity(), attempts=F("attempts") + 1
    )
    return files


def release(file: File) -> bool:
    """Take a claimed file off the backlog. False if it has changed and was queued afresh."""
    held = waiting().filter(pk=file.pk, worker=presence.identity())
    return bool(held.update(queued=False, worker="", attempts=0))


def requeue_abandoned(*, blame: bool) -> None:
    """Take back the files of dead processes. `blame`: a file may be what killed its process."""
    for worker in busy_workers():
        if presence.is_alive(worker):
            continue
        held = waiting().filter(worker=worker)
        if is_suspect := blame and presence.has_died(worker):
            held.filter(attempts__gte=MAX_ATTEMPTS).update(
                status=File.Status.UNREADABLE,
                reason="Reading it crashed the worker each time.",
                queued=False,
                worker="",
                attempts=0,
            )
        held.update(worker="", attempts=F("attempts") if is_suspect else 0)


def track_import() -> Job | None:
    """Bring the import's progress record up to date. None when no file is waiting."""
    left = waiting().count()
    running = {"kind": IMPORT_JOB, "state": Job.State.RUNNING}
    if not left:
        for job in Job.objects.filter(**running):
            finish(job, Job.State.DONE)
        return None
    job, _ = Job.objects.get_or_create(**running, defaults={"stage": "Importing photos"})
    newly_done = job.total - job.done - left
    if newly_done:
        job.done += max(newly_done, 0)
        job.total = job.done + left
        job.save(update_fields=["done", "total"])
    return job


def restart_clock() -> None:
    """Keep the time during which Kindred was stopped out of the estimate of time left."""
    Job.objects.filter(kind=IMPORT_JOB, state=Job.State.RUNNING).update(
        done=0, total=0, stage_started=timezone.now()
    )
