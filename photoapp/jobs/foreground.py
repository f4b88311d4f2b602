"""Running work to its end in a terminal, with a progress bar."""

import math
import os
import sys
import time
from collections.abc import Callable
from multiprocessing import get_context
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from django.db import connections
from tqdm import tqdm

from photoapp.base.errors import Refusal
from photoapp.jobs import claims, queue, tasks
from photoapp.jobs.models import Job, State
from photoapp.jobs.processes import cores, use_one_math_thread, work_until_done
from photoapp.jobs.schedule import Stage, chores

POLL_SECONDS = 0.5


class Bar:
    """Shows one stage at a time on standard error, if that is a terminal."""

    def __init__(self) -> None:
        self.stage = ""
        self.bar: tqdm | None = None

    def __call__(self, stage: str, done: int, total: int) -> None:
        if self.bar is None or stage != self.stage:
            self.close()
            self.stage = stage
            self.bar = tqdm(desc=stage, unit="", initial=done, leave=False, disable=None)
        self.bar.total = total or None
        self.bar.update(done - self.bar.n)

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()


def run_job(job: Job) -> None:
    """Do the job here, or follow it if one of the server's workers has got to it first."""
    bar = Bar()
    try:
        while job.is_unfinished:
            claims.requeue_abandoned(blame=False)
            if claimed := queue.claim(job.pk):
                queue.perform(claimed, chores()[job.kind].run, bar)
            else:
                bar(job.stage or "Waiting for other work", job.done, job.total)
                time.sleep(POLL_SECONDS)
            job.refresh_from_db()
    except KeyboardInterrupt:
        queue.finish(job, State.CANCELLED)
        raise
    finally:
        bar.close()
    if job.state != State.DONE:
        raise Refusal(job.error or "It was cancelled.")


def run_stage(stage: Stage, meanwhile: Callable[[], object] = lambda: None) -> None:
    """Do the stage's tasks in other processes, replacing any that a task kills.

    `meanwhile` is called each time that the progress is shown.
    """
    use_one_math_thread()
    bar, batch, most = Bar(), stage.steps.batch, cores() if stage.steps.parallel else 1
    workers: list[BaseProcess] = []
    try:
        while job := tasks.track(stage):
            bar(job.stage, job.done, job.total)
            if any(worker.exitcode == os.EX_SOFTWARE for worker in workers):
                raise Refusal("The import stopped. Nothing is lost: run it again to carry on.")
            workers = [worker for worker in workers if worker.is_alive()]
            claims.requeue_abandoned(blame=True)
            unclaimed = tasks.ready(stage)[: most * batch].count()
            for _ in range(math.ceil(unclaimed / batch) - len(workers)):
                workers.append(_start_worker(stage, most))
            meanwhile()
            wait([worker.sentinel for worker in workers], POLL_SECONDS)
    finally:
        bar.close()
        for worker in workers:
            worker.kill()


def _start_worker(stage: Stage, workers: int) -> BaseProcess:
    """Forking saves a second of loading. It is safe only on Linux."""
    context = get_context("fork") if sys.platform == "linux" else get_context("spawn")
    connections.close_all()  # No two processes may share one.
    worker = context.Process(target=work_until_done, args=[stage.name, workers], daemon=True)
    worker.start()
    return worker
