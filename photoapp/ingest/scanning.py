"""Compare a folder with what the library knows, by size and time alone, and queue the changes."""

import json
import os
import time
from collections import defaultdict
from pathlib import Path

from django.db import transaction
from django.db.models import Prefetch
from django.utils import timezone

from clustering.types import Progress
from photoapp.base.batches import batched, update_rows
from photoapp.ingest.damage import drop_fragments
from photoapp.ingest.moved_folders import follow_private_folders
from photoapp.jobs import tasks
from photoapp.jobs.models import Priority
from photoapp.library.facts import said_by
from photoapp.library.fields import escaped, longest_path, printable, under, unescaped
from photoapp.library.folders import photos_in, queue_scan
from photoapp.library.models import IMPORT_STAGE, File, Folder, Photo, mark_missing, queue_reading
from photoapp.library.walking import Walk, apple_library_at
from photoapp.people.changes import photos_changed

SETTLE_SECONDS = 2.0
"""A file that was written to this recently may still be on its way."""
QUEUE_AT_ONCE = 900
PATH_SHOWN = 150
UNPLUGGED = "It is empty or absent. Is its drive plugged in?"

Stamp = tuple[int, int, int]
"""A file's size and time of modification, and the mark of its sidecars."""


def scan(progress: Progress, folder_id: int, within: str = "", settle: bool = False) -> None:
    """`within` is a part of the folder, escaped. With `settle`, files still arriving must wait."""
    if not (folder := Folder.objects.filter(pk=folder_id).first()):
        return
    # Videos wait for a whole scan, because each try at a copy can fill the disk again.
    tasks.wake(Priority.IMPORT if within else Priority.IDLE)
    if unsettled := scan_folder(folder, progress, within=unescaped(within), settle=settle):
        time.sleep(SETTLE_SECONDS)
        queue_scan(folder.pk, os.path.commonpath(unsettled))


def scan_folder(
    folder: Folder, progress: Progress, *, within: str = "", settle: bool = False
) -> list[str]:
    """Queue new and changed files, and mark the gone ones, in the root or `within` a part of it.

    Returns the directories in which files were passed over because they are still being written.
    """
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
            _queue(folder, changed)
        seen += len(entries)
        progress("Looking for photos", 0 if folder.owner_id else seen, 0)
    _queue(folder, changed)

    # What was once imported from an Apple library leaves the view, whatever state its drive is in.
    if bundled := {path: list(unseen.pop(path)) for path in list(unseen) if apple_library_at(path)}:
        _note_gone(bundled)
    # What lies behind a locked door or on an absent drive is not known to be gone.
    unplugged = _unplugged(folder, walk)
    troubles = dict.fromkeys(unplugged, UNPLUGGED) | walk.failed
    shielded = tuple(path.rstrip(os.sep) + os.sep for path in troubles)
    gone = {
        directory: [n for n in names if not f"{directory}{os.sep}{n}{os.sep}".startswith(shielded)]
        for directory, names in unseen.items()
    }
    if any(gone.values()):
        _note_gone(gone)
    if top == folder.path or troubles:
        elsewhere = set() if top == folder.path else set(map(unescaped, folder.drives))
        _report(folder, troubles, walk.drives | unplugged | elsewhere, walk.apple_libraries)
    return unsettled


def _stamps(folder: Folder, top: str) -> defaultdict[str, dict[str, Stamp]]:
    """By directory and name. Missing files are left out, so that they are read when they return."""
    files = folder.files.exclude(status=File.Status.MISSING)
    if top != folder.path:
        files = files.filter(under(top))
    stamps: defaultdict[str, dict[str, Stamp]] = defaultdict(dict)
    rows = files.values_list("directory", "name", "size", "modified_ns", "sidecars")
    for directory, name, size, modified_ns, sidecars in rows.iterator(5000):
        stamps[directory][name] = size, modified_ns, sidecars
    return stamps


def _queue(folder: Folder, files: list[File]) -> None:
    if not files:
        return
    with transaction.atomic():
        File.objects.bulk_create(
            files,
            update_conflicts=True,
            unique_fields=["directory", "name"],
            update_fields=["folder", "size", "modified_ns", "sidecars"],
        )
        follow_private_folders(folder, files)
        queue_reading(file.pk for file in files)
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
def _note_gone(gone: dict[str, list[str]]) -> None:
    photos: list[int | None] = []
    damaged: list[int] = []
    for directory, names in gone.items():
        for batch in batched(names):
            files = File.objects.filter(directory=directory, name__in=batch)
            mark_missing(files)
            photos += files.values_list("photo", flat=True)
            damaged += files.filter(photo__damaged=True).values_list("photo", flat=True)
    photos_changed(photos)
    drop_fragments(damaged)


@transaction.atomic
def remove_folder(folder: Folder) -> None:
    """Its photos keep their names and albums, for the day when they are found again."""
    photos = photos_in(folder)
    for ids in batched(photos):
        held = Photo.objects.filter(pk__in=ids).prefetch_related(
            Prefetch("files", folder.files.all())
        )
        legacies = [(json.dumps(said_by(one, list(one.files.all()))), one.pk) for one in held]
        update_rows(Photo, ["legacy"], legacies)
    tasks.of(IMPORT_STAGE).filter(subject__in=folder.files.all()).delete()
    folder.delete()
    photos_changed(photos)


def _report(folder: Folder, troubles: dict[str, str], drives: set[str], bundles: set[str]) -> None:
    lines = [
        f"{_ending(printable(Path(path).relative_to(folder.path)))}: {trouble}"
        if path != folder.path
        else trouble
        for path, trouble in sorted(troubles.items())
    ]
    more = f" And {len(lines) - 3} more." if len(lines) > 3 else ""
    folder.problem = " ".join(lines[:3]) + more
    # Like a drive, a bundle is a place inside the folder that only a walk can find.
    folder.drives = sorted(map(escaped, drives - {folder.path} | bundles))
    folder.scanned = timezone.now()
    Folder.objects.filter(pk=folder.pk).update(
        problem=folder.problem, drives=folder.drives, scanned=folder.scanned
    )


def _ending(path: str) -> str:
    return path if len(path) <= PATH_SHOWN else f"…{path[-PATH_SHOWN:]}"
