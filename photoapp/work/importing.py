"""The import, stage by stage. A file is read once and decoded once."""

import hashlib
import logging
from dataclasses import dataclass

from django.db import transaction

from clustering.faces import FaceModels
from photoapp.library import backlog
from photoapp.library.availability import refresh_availability
from photoapp.library.fields import printable
from photoapp.library.media.decode import decode
from photoapp.library.media.errors import Unreadable
from photoapp.library.media.metadata import read_metadata
from photoapp.library.models import File, Photo
from photoapp.library.renditions import WORKING_SIDE, make_thumbnail, save_rendition
from photoapp.people.face_models import active_models
from photoapp.people.intake import Sighting, find_faces, store_faces
from photoapp.people.models import Recognition
from photoapp.people.summaries import refresh_people_in

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Reading:
    photo: Photo
    sightings: list[Sighting] | None
    """None when the library already knew this content, so that it was not decoded."""


def import_batch() -> int:
    """Import the next few waiting files, and return how many there were."""
    files = backlog.claim_files()
    if not files:
        return 0
    models = active_models()
    outcomes = [_try_reading(file, models) for file in files]
    with transaction.atomic():
        Recognition.take_turn()
        for file, outcome in zip(files, outcomes, strict=True):
            if not backlog.release(file):
                continue
            if isinstance(outcome, Reading):
                _store(file, outcome)
            else:
                File.objects.filter(pk=file.pk).update(
                    status=File.Status.UNREADABLE, reason=outcome
                )
    return len(files)


def _read(file: File, models: FaceModels) -> Reading:
    data = file.path.read_bytes()
    digest = hashlib.sha256(data).hexdigest()
    photo = Photo.objects.filter(digest=digest).first() or _edited_photo(file) or Photo()
    if (photo.digest, photo.face_models) == (digest, models.name):
        return Reading(photo, None)

    metadata = read_metadata(file.path, data)
    decoded = decode(data, long_side=WORKING_SIDE)
    photo.digest, photo.name, photo.face_models = digest, printable(file.name), models.name
    photo.width, photo.height = decoded.width, decoded.height
    photo.taken, photo.taken_source = metadata.taken, metadata.taken_source
    photo.utc_offset, photo.lat, photo.lon = metadata.utc_offset, metadata.lat, metadata.lon
    save_rendition(photo, "thumbnail", make_thumbnail(decoded.image))
    return Reading(photo, find_faces(photo, decoded.image, models))


def _edited_photo(file: File) -> Photo | None:
    """The photo that this file alone held before it changed."""
    if file.photo and not file.photo.files.exclude(pk=file.pk).exists():
        return file.photo
    return None


def _try_reading(file: File, models: FaceModels) -> Reading | str:
    try:
        return _read(file, models)
    except Unreadable as error:
        return str(error)
    except OSError as error:
        return f"{error.strerror or error}."
    except Exception as error:
        logger.exception("Could not import %s", file)
        return f"Unexpected {type(error).__name__}: {error}"


def _store(file: File, reading: Reading) -> None:
    photo = reading.photo
    if twin := Photo.objects.filter(digest=photo.digest).exclude(pk=photo.pk).first():
        # A copy of the file was stored while this one was being read.
        photo = twin
    elif reading.sightings is not None:
        searched_before = photo.pk is not None
        photo.save()
        store_faces(photo, reading.sightings, searched_before=searched_before)
    File.objects.filter(pk=file.pk).update(photo=photo, status=File.Status.OK, reason="")
    if photo.missing or photo.private or file.folder.owner_id:
        refresh_availability([photo.pk])
        refresh_people_in([photo.pk])
