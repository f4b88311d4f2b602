"""`doctor`: find what is wrong with the originals, and rebuild all that is derived."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError, OperationalError, connection
from django.db.models import Q, QuerySet

from clustering.types import Progress
from photoapp.base.batches import batched
from photoapp.base.errors import Refusal, Unreadable
from photoapp.formats.video.reading import read_still
from photoapp.jobs import tasks
from photoapp.jobs.queue import enqueue
from photoapp.library import renditions
from photoapp.library.models import IMPORT_STAGE, File, Photo
from photoapp.library.originals import is_unchanged
from photoapp.maintenance.databases import check_integrity
from photoapp.people.changes import photos_changed
from photoapp.people.face_models import search_again
from photoapp.people.ledger.restate import restate_everything
from photoapp.people.models import Face, Person
from photoapp.people.moves import turn
from photoapp.people.spreading.survey import SURVEY_JOB
from photoapp.people.summaries import refresh_people


def check_database() -> None:
    try:
        check_integrity(connection)
        connection.check_constraints()
    except OperationalError:
        raise  # Busy or out of reach, which is no damage.
    except DatabaseError as error:
        raise Refusal(f"The library is damaged: {error}. Restore a backup.") from error


def _settled_files() -> QuerySet[File]:
    return File.objects.filter(status=File.Status.OK).exclude(pk__in=tasks.waiting(IMPORT_STAGE))


def changed_files() -> list[File]:
    """Present, and not as they were when last read."""
    known = _settled_files().order_by("pk").iterator()
    # `Path.exists` fails on a locked folder or a dead network share.
    return [file for file in known if not is_unchanged(file) and os.path.lexists(file.path)]


def decayed_files(progress: Progress) -> Iterator[tuple[File, str]]:
    """Files whose bytes changed while their size and time did not, as on a failing disk.

    They are reported and not read in again, so that the library still knows what they should hold.
    """
    known = _settled_files()
    ids = list(known.order_by("pk").values_list("pk", flat=True))
    for number, batch in enumerate(batched(ids, 20)):
        progress("Verifying files", number * 20, len(ids))
        for file in filter(is_unchanged, known.filter(pk__in=batch).select_related("photo")):
            try:
                with file.path.open("rb") as content:
                    digest = hashlib.file_digest(content, "sha256").hexdigest()
            except OSError as error:
                yield file, f"{error.strerror}."
            else:
                if digest != file.digest:
                    yield file, "Its bytes changed, though its size and time did not."


def rebuild_records() -> None:
    """Names, counts, covers and the search index. Faces that lack a description are queued."""
    photos_changed(Photo.objects.values_list("pk", flat=True))
    with turn():
        restate_everything()
        refresh_people(Person.objects.values_list("pk", flat=True))
        seen = Face.objects.exclude(origin=Face.Origin.UNSEEN).filter(dismissed=False)
        undescribed = seen.filter(Q(chip=None) | Q(vector=b""))
        search_again(Photo.objects.filter(pk__in=undescribed.values("photo")))
        enqueue(SURVEY_JOB)


def discard_ruined_renditions() -> None:
    for path in settings.HOME.glob("renditions/*/*.jpg"):
        if not renditions.is_sound(path):
            path.unlink(missing_ok=True)
    for path in settings.HOME.glob("renditions/*/*.mp4"):
        try:
            read_still(path, stereo="", seconds=0)
        except Unreadable:
            path.unlink()


def rebuild_thumbnails(progress: Progress) -> int:
    """Returns how many were made. Previews and portraits are made when they are first shown."""
    present = Photo.objects.filter(missing=False).iterator()
    lacking = [one for one in present if not renditions.rendition_path(one, "thumbnail").exists()]
    made = 0
    for done, photo in enumerate(lacking):
        progress("Making thumbnails", done, len(lacking))
        with suppress(Unreadable):  # Its file has been reported already.
            renditions.thumbnail(photo)
            made += 1
    return made
