"""Keeps Celery workers running, and stops them with their parent.

Each is a process of its own, on Celery's solo pool. The prefork pool's processes share a lock, and
all of them hang for good if one is killed while it holds it.
"""

import logging
import os
import select
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import photoapp
from photoapp.jobs import presence
from photoapp.jobs.processes import use_one_math_thread

logger = logging.getLogger(__name__)

CHECK_SECONDS = 1


@contextmanager
def running_workers(count: int) -> Iterator[threading.Event]:
    """Yields the event that Ctrl-C or SIGTERM sets. An exception could be lost in a finaliser."""
    stop = threading.Event()
    for stopping in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stopping, lambda *_: stop.set())
    use_one_math_thread()
    supervisor = threading.Thread(target=_supervise, args=[count, stop])
    supervisor.start()
    try:
        yield stop
    finally:
        stop.set()
        supervisor.join()


def _supervise(count: int, stop: threading.Event) -> None:
    workers = [_start() for _ in range(count)]
    while not stop.wait(CHECK_SECONDS):
        for place, worker in enumerate(workers):
            if worker.poll() is not None:
                logger.warning("A worker stopped with status %s. Replacing it.", worker.returncode)
                with worker:
                    workers[place] = _start()
    # Tasks are safe to cut short: whatever they had not committed is done again.
    for worker in workers:
        with worker:
            worker.kill()


def _start() -> subprocess.Popen[bytes]:
    paths = [str(Path(photoapp.__file__).parents[1]), os.environ.get("PYTHONPATH", "")]
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "photoapp", "worker", "--supervised"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,  # Only Celery's banners go there. The log is on stderr.
        # Ctrl-C reaches only the parent. A new session would also make Linux ignore the niceness.
        process_group=0,
    )


def attend_parent() -> None:
    """In a worker: stay announced, and end when standard input closes, as after `kill -9`."""

    def attend() -> None:
        while not select.select([sys.stdin], [], [], CHECK_SECONDS)[0]:
            with suppress(OSError):
                presence.announce_worker()
        os._exit(0)

    presence.announce_worker()
    threading.Thread(target=attend, daemon=True).start()
