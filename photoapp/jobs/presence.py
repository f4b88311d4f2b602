"""Which processes are alive.

A process holds a lock on a file of its own for as long as it lives. The operating system drops
the lock however the process ends, so abandoned work is known at once, with no timeout to tune.
"""

import os
import uuid
from pathlib import Path

from django.conf import settings
from filelock import BaseFileLock, FileLock, Timeout

_NAME = uuid.uuid4().hex
_held: dict[Path, BaseFileLock] = {}


def _folder() -> Path:
    return settings.HOME / "processes"


def _hold(path: Path) -> str:
    lock = _held.setdefault(path, FileLock(path, thread_local=False))
    if not lock.is_locked:
        lock.acquire()
    return path.name


def identity() -> str:
    """The name under which this process claims work. A forked child has its own."""
    return _hold(_folder() / f"{_NAME[:24]}{os.getpid():08x}")


def is_alive(name: str) -> bool:
    path = _folder() / name
    try:
        with FileLock(path, blocking=False):
            path.unlink(missing_ok=True)
    except Timeout:
        return True
    return False


def announce_worker() -> None:
    """Announce that this process takes Celery tasks."""
    _hold(_folder() / f"{_NAME}.worker")


def count_workers() -> int:
    # Asking after every name also clears away the files of the dead.
    return sum(is_alive(path.name) and path.suffix == ".worker" for path in _folder().glob("*"))
