"""Turns the state of the database into Celery messages.

Whatever is unfinished is simply asked for again, which is how work
survives a lost message, a dead worker or a restart.
"""

import logging
import threading
import time
from collections.abc import Hashable

from django.db import close_old_connections

from photoapp.ingest.planning import Planner
from photoapp.ingest.recovery import resume
from photoapp.jobs import broker as tasks
from photoapp.jobs import queue
from photoapp.jobs.models import Job
from photoapp.library import backlog

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.3
RESEND_SECONDS = 5
PLAN_SECONDS = 1


class Dispatcher:
    def __init__(self) -> None:
        self.sent: dict[Hashable, float] = {}
        self.planner = Planner()

    def run(self, stop: threading.Event) -> None:
        has_resumed = False
        while not stop.wait(TICK_SECONDS):
            try:
                if not has_resumed:
                    resume()
                    backlog.restart_clock()
                    has_resumed = True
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
        if self._due("plan", PLAN_SECONDS):
            self.planner.plan(importing)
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

    def _due(self, key: Hashable, again_in: float = RESEND_SECONDS) -> bool:
        if key in self.sent:
            return False
        self.sent[key] = time.monotonic() + again_in
        return True
