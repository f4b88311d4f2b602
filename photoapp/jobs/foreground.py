"""Running work to its end in a terminal, with a progress bar."""

import math
import os
import sys
import time
from collections.abc import Callable
from functools import cache
from multiprocessing import get_context
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from django.db import connections
from tqdm import tqdm

from photoapp.base.errors import Refusal
from photoapp.ingest.kinds import WORK
from photoapp.jobs import queue
from photoapp.jobs.models import Job
from photoapp.jobs.processes import cores, import_until_done, use_one_math_thread
from photoapp.library import backlog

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
            queue.requeue_abandoned(blame=False)
            if claimed := queue.claim(job.pk):
                queue.perform(claimed, WORK[job.kind], bar)
            else:
                bar(job.stage or "Waiting for other work", job.done, job.total)
                time.sleep(POLL_SECONDS)
            job.refresh_from_db()
    except KeyboardInterrupt:
        queue.finish(job, Job.State.CANCELLED)
        raise
    finally:
        bar.close()
    if job.state != Job.State.DONE:
        raise Refusal(job.error or "It was cancelled.")


def run_import(meanwhile: Callable[[], object] = lambda: None) -> None:
    """Import every waiting file on all cores, replacing any process that a file kills.

    `meanwhile` is called once, when the first photos are in.
    """
    backlog.requeue_abandoned(blame=False)
    use_one_math_thread()
    bar = Bar()
    importers: list[BaseProcess] = []
    meanwhile = cache(meanwhile)
    try:
        while job := backlog.track_import():
            bar(job.stage, job.done, job.total)
            if any(importer.exitcode == os.EX_SOFTWARE for importer in importers):
                raise Refusal("The import stopped. Nothing is lost: run it again to carry on.")
            importers = [importer for importer in importers if importer.is_alive()]
            backlog.requeue_abandoned(blame=True)
            unclaimed = backlog.waiting().filter(worker="")[: cores() * backlog.BATCH_SIZE].count()
            for _ in range(math.ceil(unclaimed / backlog.BATCH_SIZE) - len(importers)):
                importers.append(_start_importer())
            if job.done:
                meanwhile()
            wait([importer.sentinel for importer in importers], POLL_SECONDS)
    finally:
        bar.close()
        for importer in importers:
            importer.kill()


def _start_importer() -> BaseProcess:
    """Forking saves a second of loading. It is safe on Linux, because importers never use faiss."""
    context = get_context("fork") if sys.platform == "linux" else get_context("spawn")
    connections.close_all()  # No two processes may share one.
    importer = context.Process(target=import_until_done, daemon=True)
    importer.start()
    return importer
