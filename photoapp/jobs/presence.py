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
    """The folder is a cache, so a file that was deleted is made again."""
    if path not in _held or not path.exists():
        _held[path] = FileLock(path, thread_local=False)
        _held[path].acquire()
    return path.name


def identity() -> str:
    """The name under which this process claims work. A forked child has its own."""
    return _hold(_folder() / f"{_NAME[:24]}{os.getpid():08x}")


def announce_worker() -> None:
    """Announce, at first and then now and again, that this process takes Celery tasks."""
    _hold(_folder() / f"{identity()}.worker")


def is_alive(name: str) -> bool:
    if not (path := _folder() / name).exists():
        return False
    try:
        with FileLock(path, blocking=False):
            return False
    except Timeout:
        return True


def has_died(name: str) -> bool:
    """A process whose file is gone may well be alive, so nothing is blamed for its end."""
    return (_folder() / name).exists() and not is_alive(name)


def forget_the_dead() -> None:
    for path in _folder().glob("*"):
        if has_died(path.name):
            path.unlink(missing_ok=True)


def count_workers() -> int:
    return sum(is_alive(path.name) for path in _folder().glob("*.worker"))
