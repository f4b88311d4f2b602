"""Turns the state of the database into Celery messages.

Whatever is unfinished is simply asked for again, which is how work
survives a lost message, a dead worker or a restart.
"""

import logging
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import suppress

from django.db import close_old_connections

from photoapp.jobs import broker, claims, queue, tasks
from photoapp.jobs.models import Job, Priority, State, Task
from photoapp.jobs.schedule import Chore, Stage, chores, stages

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.3
RESEND_SECONDS = 5
PLAN_SECONDS = 1
PRUNE_SECONDS = 3600
RETRY_SECONDS = 600
REST = 8
"""While photos keep arriving, a chore that follows them rests this many times as long as it ran."""


class Dispatcher:
    def __init__(self, plan: Callable[[], object]) -> None:
        """`plan` requests the tasks that changed photos call for."""
        self.plan = plan
        self.sent: dict[Hashable, float] = {}

    def run(self, stop: threading.Event) -> None:
        while not stop.wait(TICK_SECONDS):
            try:
                self.tick()
            except Exception as error:
                logger.error("Background work is held up: %s", error)
                close_old_connections()
                stop.wait(RESEND_SECONDS)
                with suppress(Exception):
                    broker.check_broker()

    def tick(self) -> None:
        now = time.monotonic()
        self.sent = {key: until for key, until in self.sent.items() if until > now}
        claims.requeue_abandoned(blame=True)
        self.plan()
        is_busy = Task.objects.unfinished().exists()
        if self._due("chores", PLAN_SECONDS):
            for chore in chores().values():
                if chore.is_due() and _has_rested(chore, is_busy):
                    queue.enqueue(chore.name)
        if self._due("prune", PRUNE_SECONDS):
            queue.prune()
        jobs = list(Job.objects.unfinished().order_by("pk"))
        self._send_jobs(jobs)
        if is_busy or jobs:
            spare = max(broker.free_slots(), 0)
            for stage in stages().values():
                spare -= self._send_tasks(stage, spare)

    def _send_jobs(self, jobs: list[Job]) -> None:
        busy = {job.kind for job in jobs if job.state == State.RUNNING}
        for job in jobs:
            if job.kind not in busy and self._due((job.pk, job.attempts)):
                broker.send(broker.run_job, job.pk)
            busy.add(job.kind)

    def _send_tasks(self, stage: Stage, spare: int) -> int:
        """Returns how many of the spare workers the stage takes."""
        if not tasks.track(stage) or not (first := tasks.ready(stage).first()):
            return 0
        is_urgent = first.priority == Priority.URGENT
        is_under_way = tasks.of(stage.name).filter(state=State.RUNNING).exists()
        count = (
            spare if stage.steps.parallel else int(not is_under_way and (is_urgent or spare > 0))
        )
        if count and self._due((stage.name, first.pk, first.attempts, is_urgent)):
            for _ in range(count):
                broker.send(broker.run_stage, stage.name)
        return 0 if is_urgent else count

    def _due(self, key: Hashable, again_in: float = RESEND_SECONDS) -> bool:
        if key in self.sent:
            return False
        self.sent[key] = time.monotonic() + again_in
        return True


def _has_rested(chore: Chore, is_busy: bool) -> bool:
    last = Job.objects.filter(kind=chore.name).last()
    if last is None or last.is_unfinished:
        return last is None
    if last.state == State.FAILED and not last.options:
        return last.idle_seconds > RETRY_SECONDS
    return not is_busy or last.idle_seconds > REST * last.seconds
