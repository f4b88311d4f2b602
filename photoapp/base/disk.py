"""Writes that survive a power cut."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def flush(path: Path) -> None:
    """Return once the file's content, or the folder's list of names, is on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        # On macOS, fsync leaves the data in the drive's cache. Network shares know only fsync.
        if full_flush := getattr(fcntl, "F_FULLFSYNC", None):
            with suppress(OSError):
                fcntl.fcntl(descriptor, full_flush)
                return
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def draft(path: Path) -> Iterator[Path]:
    """A place to fill a file, which is cleared away unless the file has been moved on."""
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)


def put_in_place(filled: Path, target: Path) -> Path:
    """Flushed first, or a power cut could leave a hollow file under a finished one's name."""
    flush(filled)
    return filled.replace(target)
