"""Claim, retry and blame, which are the same for jobs and for tasks."""

import logging
import sqlite3

from django.db import IntegrityError, InterfaceError, OperationalError, transaction
from django.db.models import Exists, F, OuterRef, QuerySet

from photoapp.base.errors import NotNow, Refusal, is_disk_full
from photoapp.jobs import presence
from photoapp.jobs.models import AnyWork, Job, State, Task, Work

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
OUR_FAULT = "Unexpected "
"""How the record of a failure begins when the fault lies in Kindred, and not in a file."""
FAULT_NOTICE = (
    "Some work failed through a fault in Kindred, and not in your files. Nothing is lost, and it "
    "is tried again after an upgrade. The log has the details for a bug report."
)
PAST_A_LIMIT = "54"
"""PostgreSQL's class of errors for a value or a statement that is too large."""


def claim(rows: QuerySet[AnyWork], most: int = 1) -> list[AnyWork]:
    """The first of the rows that are queued. A suspect comes alone, to find which is to blame."""
    try:
        with transaction.atomic():
            free = list(rows.filter(state=State.QUEUED).select_for_update(skip_locked=True)[:most])
            ids = [work.pk for work in [work for work in free if not work.attempts] or free[:1]]
            chosen = rows.model._default_manager.filter(pk__in=ids)
            chosen.update(
                state=State.RUNNING, worker=presence.identity(), attempts=F("attempts") + 1
            )
            return list(chosen.order_by("pk"))
    except IntegrityError:  # Another job of its kind is running.
        return []


def held(rows: QuerySet[AnyWork]) -> QuerySet[AnyWork]:
    """Those that this process has claimed, and that nobody has cancelled or queued afresh."""
    return rows.filter(state=State.RUNNING, worker=presence.identity())


def give_back(rows: QuerySet[AnyWork], *, as_suspects: bool = False) -> None:
    rows.update(state=State.QUEUED, worker="", attempts=F("attempts") if as_suspects else 0)


def requeue_abandoned(*, blame: bool) -> None:
    """Take back the claims of dead processes. `blame`: the work may be what killed them."""
    for model in (Job, Task):
        running = model.objects.filter(state=State.RUNNING).exclude(worker="")
        for worker in set(running.values_list("worker", flat=True)):
            if not presence.is_alive(worker):
                is_suspect = blame and presence.has_died(worker)
                give_back(running.filter(worker=worker), as_suspects=is_suspect)


def check_record(work: Work) -> None:
    if work.attempts > MAX_ATTEMPTS:
        raise Refusal("It crashed the worker each time. Is memory short?")


def explain(error: Exception, subject: object) -> Refusal:
    """Why some work failed, in a line for the admin. Trouble that will pass is raised again."""
    if isinstance(error, Refusal):
        return error
    if will_pass(error):
        raise error
    if isinstance(error, OSError):
        return NotNow(f"{error.strerror or error}.")
    logger.error("Work on %s failed", subject, exc_info=error)
    return Refusal(f"{OUR_FAULT}{type(error).__name__}: {error}")


def will_pass(error: BaseException) -> bool:
    """Whether the machine is at fault and not the work: a full disk, or a database that is away."""
    cause = error.__cause__
    # Drivers also call it operational when they reject a statement, which they always will.
    is_rejected = getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR or str(
        getattr(cause, "sqlstate", "")
    ).startswith(PAST_A_LIMIT)
    is_away = isinstance(error, OperationalError | InterfaceError) and not is_rejected
    return is_away or is_disk_full(error)


def faults() -> list[str]:
    """Some work that stands failed through a fault of ours. A job's next run makes up for it.

    The exceptions' words are left to the log, because they can name a private file.
    """
    faulted = {"state": State.FAILED, "error__startswith": OUR_FAULT}
    done_since = Job.objects.filter(kind=OuterRef("kind"), pk__gt=OuterRef("pk"), state=State.DONE)
    failed = Task.objects.filter(**faulted), Job.objects.filter(~Exists(done_since), **faulted)
    found = (row for rows in failed for row in rows.values_list("kind", "error")[:100])
    return sorted({f"{kind}: {error.partition(':')[0]}" for kind, error in found})
