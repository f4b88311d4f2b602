"""The import: claim a few files, read each, then store them all in one short transaction."""

import logging
from functools import partial

from django.db import transaction

from clustering.faces import FaceModels
from photoapp.albums.importing import add_to_album
from photoapp.base.errors import unexpected, will_pass
from photoapp.formats.errors import Unreadable
from photoapp.ingest import identity
from photoapp.ingest.damage import PARTLY_SHOWN
from photoapp.ingest.outcome import Reading
from photoapp.ingest.reading import read
from photoapp.library import backlog
from photoapp.library.availability import refresh_availability
from photoapp.library.facts import take_facts
from photoapp.library.fields import printable
from photoapp.library.models import File, Folder, Photo
from photoapp.library.originals import Gone, OutOfReach, present_files
from photoapp.library.renditions import discard_renditions
from photoapp.people.face_models import active_models
from photoapp.people.intake import store_faces
from photoapp.people.models import Recognition
from photoapp.people.summaries import refresh_people_in
from photoapp.people.tags import adopt_names
from photoapp.videos.intake import store_motion

logger = logging.getLogger(__name__)

AS_SHOWN = [
    *("digest", "sketch", "width", "height", "turns"),
    *("damaged", "face_models", "duration", "stereo"),
]
NEVER_SEEN = -1
"""A time of modification that makes the next scan queue the file again."""


def import_batch(workers: int = 1) -> int:
    """Import the next few waiting files, and return how many there were."""
    files = backlog.claim_files(workers)
    if not files:
        return 0
    models = active_models()
    outcomes = [_try_reading(file, models) for file in files]
    with transaction.atomic():
        Recognition.take_turn()
        for file, outcome in zip(files, outcomes, strict=True):
            if backlog.release(file):
                failure = (
                    outcome if isinstance(outcome, Unreadable) else _try_storing(file, outcome)
                )
                if failure:
                    _set_aside(file, failure)
    return len(files)


def _try_reading(file: File, models: FaceModels) -> Reading | Unreadable:
    try:
        return read(file, models)
    except Unreadable as error:
        return error
    except Exception as error:
        return _explained(file, error)


def _try_storing(file: File, reading: Reading) -> Unreadable | None:
    try:
        with transaction.atomic():
            if photo := _photo_to_store(file, reading):
                _store(file, reading, photo)
            else:
                File.objects.filter(pk=file.pk).update(queued=True)
    except Exception as error:
        return _explained(file, error)
    return None


def _explained(file: File, error: Exception) -> Unreadable:
    if will_pass(error):
        raise error
    if isinstance(error, OSError):
        return OutOfReach(f"{error.strerror or error}.")
    logger.error("Could not import %s", file, exc_info=error)
    return Unreadable(unexpected(error))


def _set_aside(file: File, error: Unreadable) -> None:
    row = File.objects.filter(pk=file.pk)
    if isinstance(error, OutOfReach):
        row.update(modified_ns=NEVER_SEEN)
    # Whether a file is missing or its drive unplugged, only a scan can tell.
    if not isinstance(error, Gone):
        logger.info("Could not read %s: %s", file, error)
        row.update(status=File.Status.UNREADABLE, reason=str(error))
        _refresh({file.photo_id})


def _photo_to_store(file: File, reading: Reading) -> Photo | None:
    """The photo's row as it is now. None if the library has moved on, so the reading is stale."""
    twin = identity.photo_with_content(reading.digest)
    if reading.known is None:
        paired = not file.photo_id and identity.other_half(file, reading.metadata)
        return None if twin or paired else reading.shown
    photo = Photo.objects.select_for_update().filter(pk=reading.known.pk).first()
    if not photo or twin not in (None, photo):
        return None
    then, now = ((each.version, each.face_models) for each in (reading.known, photo))
    return photo if then == now else None


def _store(file: File, reading: Reading, photo: Photo) -> None:
    is_new, old_version = photo.pk is None, photo.version
    for name in AS_SHOWN if reading.shown else ():
        setattr(photo, name, getattr(reading.shown, name))
    alone = is_new or all(other == file for other in present_files(photo))
    # Asked afresh: the folder may have been made private while the file was being read.
    is_private = Folder.objects.filter(files=file, owner__isnull=False).exists()
    # What a private file is called stays private when the family gets a copy of it.
    if alone or photo.version != old_version or (photo.private and not is_private):
        photo.name = printable(file.name)
    take_facts(photo, reading.metadata, only_source=alone and photo.pk == file.photo_id)
    new_albums = [title for title in reading.metadata.albums if title not in photo.albums_read]
    photo.albums_read += new_albums  # So that it stays out of one that someone takes it out of.
    photo.save()
    for title in new_albums:
        add_to_album(title, photo)
    if photo.version != old_version:
        transaction.on_commit(partial(discard_renditions, old_version))

    File.objects.filter(pk=file.pk).update(
        photo=photo,
        digest=reading.digest,
        read_size=reading.outline.size,
        opening=reading.outline.opening,
        status=File.Status.OK,
        reason=" ".join([PARTLY_SHOWN] * photo.damaged + [*reading.metadata.problems]),
    )
    if photo.missing or photo.private or is_private or file.photo_id:
        _refresh({photo.pk, file.photo_id})
    if reading.digest == photo.digest:
        store_motion(photo, file, reading.motion, is_new=is_new)
    if reading.shown and photo.kind == "photo":
        store_faces(photo, reading.sightings, searched_before=not is_new)
    adopt_names(photo, reading.regions(photo))
    if file.photo and file.photo != photo and reading.outline.completes(file):
        _drop_fragment(file.photo)


def _drop_fragment(photo: Photo) -> None:
    """Part of a copy was taken for a photo of its own. It stays only if someone spoke of it."""
    unspoken = Photo.objects.filter(pk=photo.pk, caption_corrected=False, files=None)
    if unspoken.filter(entries=None, favourites=None).exclude(faces__constraints__isnull=False):
        transaction.on_commit(partial(discard_renditions, photo.version))
        unspoken.delete()


def _refresh(photo_ids: set[int | None]) -> None:
    ids = set(filter(None, photo_ids))
    refresh_availability(ids)
    refresh_people_in(ids)
