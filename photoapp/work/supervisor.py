"""Keeps a Celery worker running beside the web server, and stops it with the server."""

import logging
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import photoapp

logger = logging.getLogger(__name__)

RESTART_SECONDS = 2
GRACE_SECONDS = 5


def supervise_worker(stop: threading.Event) -> None:
    while not stop.is_set():
        worker = subprocess.Popen(
            [sys.executable, "-m", "photoapp", "worker", "--attached"],
            cwd=Path(photoapp.__file__).parents[1],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,  # Only Celery's banners go there. The log is on stderr.
            # A group of its own: Ctrl-C reaches only the server, which then stops it in order.
            start_new_session=True,
        )
        with worker:
            while worker.poll() is None and not stop.wait(0.2):
                pass
            _stop(worker)
        if not stop.wait(RESTART_SECONDS):
            logger.warning("The worker stopped. Starting it again.")


def _stop(worker: subprocess.Popen[bytes]) -> None:
    # Celery's cold shutdown. Tasks are safe to cut short: what they had not committed is redone.
    worker.send_signal(signal.SIGQUIT)
    with suppress(subprocess.TimeoutExpired):
        worker.wait(GRACE_SECONDS)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(worker.pid, signal.SIGKILL)


def end_with_server() -> None:
    """In the worker: its standard input closes when the server ends, even by `kill -9`."""

    def wait_for_end() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.killpg(0, signal.SIGKILL)

    threading.Thread(target=wait_for_end, daemon=True).start()
