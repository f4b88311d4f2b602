"""Compare a folder with what the library knows, by size and time alone, and queue the changes."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from photoapp.batches import batched
from photoapp.jobs.queue import Progress
from photoapp.library.availability import refresh_availability
from photoapp.library.media.kinds import is_media
from photoapp.library.models import File, Folder, Photo

SCAN_JOB = "scan"


def scan_folder(folder: Folder, progress: Progress) -> bool:
    """Queue new and changed files, and mark the gone ones. Returns whether any had gone."""
    rows = folder.files.values_list("directory", "name", "pk", "size", "modified_ns", "status")
    unseen: dict[tuple[str, str], Any] = {
        (directory, name): rest for directory, name, *rest in rows
    }
    seen = 0
    for batch in batched(_walk(folder.path)):
        changed = []
        for directory, name, stat in batch:
            _, size, modified_ns, status = unseen.pop((directory, name), (None,) * 4)
            stamp = {"size": stat.st_size, "modified_ns": stat.st_mtime_ns}
            if (size, modified_ns) != tuple(stamp.values()) or status == File.Status.MISSING:
                changed.append(File(folder=folder, directory=directory, name=name, **stamp))
        File.objects.bulk_create(
            changed,
            update_conflicts=True,
            unique_fields=["directory", "name"],
            update_fields=["size", "modified_ns", "queued", "worker", "attempts"],
        )
        seen += len(batch)
        progress("Looking for photos", seen, 0)

    gone = [pk for pk, _, _, status in unseen.values() if status != File.Status.MISSING]
    unplugged = bool(gone) and not seen
    folder.problem = "It is empty or absent. Is its drive plugged in?" if unplugged else ""
    folder.scanned = timezone.now()
    folder.save(update_fields=["problem", "scanned"])
    if not unplugged:
        for ids in batched(gone):
            _mark_missing(ids)
    return bool(gone)


def _walk(root: str) -> Iterator[tuple[str, str, os.stat_result]]:
    for directory, subdirectories, names in os.walk(root):
        subdirectories[:] = sorted(
            name for name in subdirectories if Path(directory, name) != settings.HOME
        )
        for name in sorted(filter(is_media, names)):
            try:
                yield directory, name, Path(directory, name).stat()
            except OSError:
                continue


@transaction.atomic
def _mark_missing(file_ids: list[int]) -> None:
    File.objects.filter(pk__in=file_ids).update(status=File.Status.MISSING, queued=False)
    refresh_availability(Photo.objects.filter(files__in=file_ids).values_list("pk", flat=True))
