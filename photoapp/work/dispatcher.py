"""Turns the state of the database into Celery messages.

Nothing else sends any. Whatever is unfinished is simply asked for again, which is how work
survives a lost message, a dead worker or a restart.
"""

import logging
import threading
import time
from collections.abc import Hashable

from django.db import close_old_connections

from photoapp.albums.indexing import INDEX_JOB, unindexed
from photoapp.jobs import queue
from photoapp.jobs.models import Job
from photoapp.library import backlog
from photoapp.people.grouping import arrivals
from photoapp.people.grouping.runs import GROUP_JOB
from photoapp.work import tasks

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.3
RESEND_SECONDS = 5
REST = 8
"""During an import, a job that follows it rests this many times as long as it last ran."""
RETRY_SECONDS = 600


class Dispatcher:
    def __init__(self) -> None:
        self.sent: dict[Hashable, float] = {}
        self.may_have_grown = True

    def run(self, stop: threading.Event) -> None:
        queue.requeue_abandoned(blame=False)
        backlog.requeue_abandoned(blame=False)
        backlog.restart_clock()
        while not stop.wait(TICK_SECONDS):
            try:
                self.tick()
            except Exception as error:
                logger.error("Background work is held up: %s", error)
                close_old_connections()
                stop.wait(RESEND_SECONDS)

    def tick(self) -> None:
        now = time.monotonic()
        self.sent = {key: until for key, until in self.sent.items() if until > now}
        queue.requeue_abandoned(blame=True)
        backlog.requeue_abandoned(blame=True)
        importing = backlog.track_import() is not None
        self._plan(importing)
        self._send_jobs()
        if importing:
            self._send_imports()

    def _send_jobs(self) -> None:
        unfinished = list(Job.objects.unfinished().order_by("pk"))
        busy = {job.kind for job in unfinished if job.state == Job.State.RUNNING}
        for job in unfinished:
            if job.kind not in busy and self._due((job.pk, job.attempts)):
                tasks.run_job.delay(job.pk)
                tasks.purge_delivered()
            busy.add(job.kind)

    def _send_imports(self) -> None:
        idle = tasks.import_slots() - len(backlog.busy_workers())
        unclaimed = backlog.waiting().filter(worker="").first()
        if idle > 0 and unclaimed and self._due(("import", unclaimed.pk, unclaimed.attempts)):
            for _ in range(idle):
                tasks.import_files.delay()

    def _plan(self, importing: bool) -> None:
        """Queue the jobs that newly imported photos call for."""
        self.may_have_grown |= importing
        if _has_rested(GROUP_JOB, importing):
            if arrivals.new_faces().exists() or (
                self.may_have_grown and arrivals.has_outgrown_groups()
            ):
                queue.enqueue(GROUP_JOB)
            else:
                self.may_have_grown = importing
        if unindexed().exists() and _has_rested(INDEX_JOB, importing):
            queue.enqueue(INDEX_JOB)

    def _due(self, key: Hashable) -> bool:
        if key in self.sent:
            return False
        self.sent[key] = time.monotonic() + RESEND_SECONDS
        return True


def _has_rested(kind: str, importing: bool) -> bool:
    last = Job.objects.filter(kind=kind).last()
    if last is None or last.is_unfinished:
        return last is None
    if last.state == Job.State.FAILED and not last.options:
        return last.idle_seconds > RETRY_SECONDS
    return not importing or last.idle_seconds > REST * last.seconds
