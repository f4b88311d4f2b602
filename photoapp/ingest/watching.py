"""Scans each root when it changes, when its drive returns, and now and then in any case."""

import logging
import os
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from django.db import close_old_connections
from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver

from photoapp.formats.kinds import is_media, suffix
from photoapp.formats.sidecars import SIDECAR_SUFFIXES
from photoapp.ingest.scanning import SETTLE_SECONDS
from photoapp.library.folders import queue_scan
from photoapp.library.models import Folder
from photoapp.library.walking import is_reached

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.5
LONGEST_WAIT = 15
"""While a long copy never pauses, what has arrived is still imported this often."""
RESCAN_SECONDS = 30 * 60
"""Network shares report no changes that other machines make."""

# Without opening and closing, which Kindred's own reading causes.
CHANGES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileAttribEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
    events.EventsLostEvent,
]


@dataclass
class Changes:
    """What has happened under a root since its last scan."""

    within: str
    first: float = field(default_factory=time.monotonic)
    last: float = field(default_factory=time.monotonic)

    @property
    def are_due(self) -> bool:
        now = time.monotonic()
        return now - self.last > SETTLE_SECONDS or now - self.first > LONGEST_WAIT


class RootWatch(events.FileSystemEventHandler):
    def __init__(self, folder: Folder) -> None:
        self.folder_id, self.root = folder.pk, Path(folder.path)
        self._observer: BaseObserver | None = None
        self._identity: tuple[int, int] | None = None
        self._rescan_at = 0.0
        self._changes: Changes | None = None
        self._lock = threading.Lock()

    def dispatch(self, event: events.FileSystemEvent) -> None:
        if isinstance(event, events.DirDeletedEvent) and event.src_path == str(self.root):
            self._identity = None  # A new folder in its place may get the same inode.
        for name in filter(None, map(os.fsdecode, (event.src_path, event.dest_path))):
            path = Path(name)
            directory = path if event.is_directory else path.parent
            matters = event.is_directory or is_media(name) or suffix(name) in SIDECAR_SUFFIXES
            if matters and is_reached(directory, self.root):
                with self._lock:
                    changes = self._changes = self._changes or Changes(str(directory))
                    changes.within = os.path.commonpath([changes.within, directory])
                    changes.last = time.monotonic()

    def tick(self) -> None:
        if (identity := self._look()) != self._identity:
            self._identity, self._rescan_at = identity, 0
            self.stop()
            self._listen()
        if time.monotonic() >= self._rescan_at:
            queue_scan(self.folder_id)
            self._rescan_at = time.monotonic() + RESCAN_SECONDS
        with self._lock:
            if not (due := self._changes) or not due.are_due:
                return
            self._changes = None
        queue_scan(self.folder_id, due.within)

    def stop(self) -> None:
        if self._observer:
            self._observer.stop()
            self._observer = None

    def _look(self) -> tuple[int, int] | None:
        """Differs when a drive is mounted on the root, or the root is replaced."""
        with suppress(OSError):
            found = self.root.stat()
            return found.st_dev, found.st_ino
        return None

    def _listen(self) -> None:
        if self._identity is None:
            return
        self._observer = Observer()
        try:
            self._observer.schedule(self, self.root, recursive=True, event_filter=CHANGES)
            self._observer.start()
        except OSError as error:
            minutes = RESCAN_SECONDS // 60
            logger.warning(
                "Cannot watch %s (%s): scanning it every %s minutes.", self.root, error, minutes
            )


def watch_folders(stop: threading.Event) -> None:
    watches: dict[int, RootWatch] = {}
    while not stop.is_set():
        try:
            folders = Folder.objects.in_bulk()
            for removed in watches.keys() - folders.keys():
                watches.pop(removed).stop()
            for pk, folder in folders.items():
                watches.setdefault(pk, RootWatch(folder)).tick()
        except Exception as error:
            logger.error("Watching the folders is held up: %s", error)
            close_old_connections()
            stop.wait(LONGEST_WAIT)
        stop.wait(TICK_SECONDS)
    for watch in watches.values():
        watch.stop()
