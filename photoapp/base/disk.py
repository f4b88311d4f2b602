"""Writes that survive a power cut."""

import fcntl
import os
from contextlib import suppress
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
