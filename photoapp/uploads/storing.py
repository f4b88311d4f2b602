"""From a whole file that has arrived to a file of the library."""

import filecmp
import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from django.db import transaction
from django.db.models import Q

from photoapp.accounts.models import Member
from photoapp.library.models import FAMILY, Audience, File, Folder, Photo, queue_reading
from photoapp.people.changes import photos_changed
from photoapp.uploads.layout import is_free, move_durably, naming_lock, places_for, root_for


@dataclass(frozen=True)
class Stored:
    file: File
    is_new: bool


def store(member: Member, arrived: Path, name: str, *, private: bool, modified_ns: int) -> Stored:
    """Move `arrived`, which lies in Kindred's home, into the library, unless a copy is there.

    On return the content is flushed to disk and has its row. It is safe to repeat after a crash.
    """
    with arrived.open("rb") as content:
        digest = hashlib.file_digest(content, "sha256").hexdigest()
    # A photo with no date of its own takes the file's.
    os.utime(arrived, ns=(modified_ns, modified_ns))
    with naming_lock():
        known = _known_copy(member, arrived, digest, private=private)
        file = known or _keep(arrived, name, root_for(member, private=private))
    arrived.unlink(missing_ok=True)
    _take_out_of_trash(digest, Audience(True, member.pk) if private else FAMILY)
    return Stored(file, is_new=known is None)


def _known_copy(member: Member, arrived: Path, digest: str, *, private: bool) -> File | None:
    """A file that makes this one needless. Someone else's private copy does not, and is not told.

    The bytes are compared, because on hearing "already there" people delete their own.
    """
    files = File.objects.filter(folder__owner=None).exclude(photo__private=True)
    if private:  # The family's copy is no use in the trash, and is not theirs to take out of it.
        own = Q(folder__owner=member) | Q(photo__owner=member)
        files = files.exclude(photo__trashed__isnull=False) | File.objects.filter(own)
    alike = files.filter(size=arrived.stat().st_size, digest__in=[digest, ""])
    present = alike.exclude(status=File.Status.MISSING)
    return next((file for file in present if _holds(file.path, arrived)), None)


def _keep(arrived: Path, name: str, root: Folder) -> File:
    # A place that already holds the content was filled by a try that died before making its row.
    place = next(one for one in places_for(name, root) if is_free(one) or _holds(one, arrived))
    move_durably(arrived, place)
    found = place.stat()
    stamp = {"size": found.st_size, "modified_ns": found.st_mtime_ns}
    with transaction.atomic():
        file, _ = File.objects.update_or_create(
            {"folder": root, **stamp}, directory=str(place.parent), name=place.name
        )
        queue_reading([file.pk])
    return file


def _holds(path: Path, arrived: Path) -> bool:
    try:
        return filecmp.cmp(path, arrived, shallow=False)
    except OSError:
        return False


def _take_out_of_trash(digest: str, audience: Audience) -> None:
    """Whoever uploads a photo expects to find it."""
    trashed = Photo.objects.filter(audience.q(), files__digest=digest, trashed__isnull=False)
    if ids := list(trashed.values_list("pk", flat=True)):
        with transaction.atomic():
            Photo.objects.filter(pk__in=ids).update(trashed=None)
            photos_changed(ids)
