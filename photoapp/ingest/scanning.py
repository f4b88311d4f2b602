"""Compare a folder with what the library knows, by size and time alone, and queue the changes."""

import os
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from clustering.types import Progress
from photoapp.base.batches import batched
from photoapp.library.availability import refresh_availability
from photoapp.library.fields import escaped, longest_path, printable, under, unescaped
from photoapp.library.models import File, Folder
from photoapp.library.walking import Walk

SETTLE_SECONDS = 2.0
"""A file that was written to this recently may still be on its way."""
QUEUE_AT_ONCE = 900
PATH_SHOWN = 150
UNPLUGGED = "It is empty or absent. Is its drive plugged in?"

Stamp = tuple[int, int, int]
"""A file's size and time of modification, and the mark of its sidecars."""


@dataclass(frozen=True)
class Outcome:
    any_gone: bool
    unsettled: list[str]
    """The directories in which files were passed over because they are still being written."""


def scan_folder(
    folder: Folder, progress: Progress, *, within: str = "", settle: bool = False
) -> Outcome:
    """Queue new and changed files, and mark the gone ones, in the root or `within` a part of it."""
    top = within if within and not folder.problem else folder.path
    unseen = _stamps(folder, top)
    other_roots = Folder.objects.exclude(pk=folder.pk).values_list("path", flat=True)
    walk = Walk(set(other_roots), longest_path())
    changed: list[File] = []
    unsettled, seen = [], 0
    for directory, entries in walk.directories(top):
        known = unseen[directory]
        for name, size, modified_ns, sidecars, touched in entries:
            if known.pop(name, None) == (size, modified_ns, sidecars):
                continue
            if settle and abs(time.time() - touched) < SETTLE_SECONDS:
                unsettled.append(directory)
                continue
            stamp = {"size": size, "modified_ns": modified_ns, "sidecars": sidecars}
            changed.append(File(folder=folder, directory=directory, name=name, **stamp))
        if len(changed) >= QUEUE_AT_ONCE:
            _queue(changed)
        seen += len(entries)
        progress("Looking for photos", seen, 0)
    _queue(changed)

    # What lies behind a locked door or on an absent drive is not known to be gone.
    unplugged = _unplugged(folder, walk)
    troubles = dict.fromkeys(unplugged, UNPLUGGED) | walk.failed
    shielded = tuple(path.rstrip(os.sep) + os.sep for path in troubles)
    gone = 0
    for directory, names in unseen.items():
        paths = {name: f"{directory}{os.sep}{name}{os.sep}" for name in names}
        for batch in batched(name for name in names if not paths[name].startswith(shielded)):
            gone += _mark_missing(directory, batch)
    if top == folder.path or troubles:
        elsewhere = set() if top == folder.path else set(map(unescaped, folder.drives))
        _report(folder, troubles, walk.drives | unplugged | elsewhere)
    return Outcome(bool(gone), unsettled)


def _stamps(folder: Folder, top: str) -> defaultdict[str, dict[str, Stamp]]:
    """By directory and name. Missing files are left out, so that they are read when they return."""
    files = folder.files.exclude(status=File.Status.MISSING, queued=False)
    if top != folder.path:
        files = files.filter(under(top))
    stamps: defaultdict[str, dict[str, Stamp]] = defaultdict(dict)
    rows = files.values_list("directory", "name", "size", "modified_ns", "sidecars")
    for directory, name, size, modified_ns, sidecars in rows.iterator(5000):
        stamps[directory][name] = size, modified_ns, sidecars
    return stamps


def _queue(files: list[File]) -> None:
    File.objects.bulk_create(
        files,
        update_conflicts=True,
        unique_fields=["directory", "name"],
        update_fields=["folder", "size", "modified_ns", "sidecars", "queued", "worker", "attempts"],
    )
    files.clear()


def _unplugged(folder: Folder, walk: Walk) -> set[str]:
    """The root and the drives inside it, where they once had files and now have none at all."""
    return {
        place
        for place in {folder.path, *map(unescaped, folder.drives)} - walk.drives
        if not any(entries for _, entries in Walk(walk.other_roots).directories(place))
        and folder.files.filter(under(place), status=File.Status.OK).exists()
    }


@transaction.atomic
def _mark_missing(directory: str, names: list[str]) -> int:
    files = File.objects.filter(directory=directory, name__in=names)
    marked = files.update(status=File.Status.MISSING, reason="", queued=False)
    refresh_availability(files.exclude(photo=None).values_list("photo", flat=True))
    return marked


def _report(folder: Folder, troubles: dict[str, str], drives: set[str]) -> None:
    lines = [
        f"{_ending(printable(Path(path).relative_to(folder.path)))}: {trouble}"
        if path != folder.path
        else trouble
        for path, trouble in sorted(troubles.items())
    ]
    more = f" And {len(lines) - 3} more." if len(lines) > 3 else ""
    folder.problem = " ".join(lines[:3]) + more
    folder.drives = sorted(map(escaped, drives - {folder.path}))
    folder.scanned = timezone.now()
    Folder.objects.filter(pk=folder.pk).update(
        problem=folder.problem, drives=folder.drives, scanned=folder.scanned
    )


def _ending(path: str) -> str:
    return path if len(path) <= PATH_SHOWN else f"…{path[-PATH_SHOWN:]}"
