"""The import's quick half: storing what was read of a few files, in one short transaction."""

import logging
from functools import partial

from django.db import transaction
from django.utils import timezone

from photoapp.albums.importing import add_to_album
from photoapp.base.errors import Refusal
from photoapp.formats.tags import ARCHIVED, TRASHED
from photoapp.ingest import identity
from photoapp.ingest.damage import PARTLY_SHOWN, drop_fragments
from photoapp.ingest.outcome import Reading
from photoapp.ingest.privacy import HELD
from photoapp.ingest.reading import read
from photoapp.jobs import tasks
from photoapp.jobs.models import State
from photoapp.jobs.schedule import Need, Steps
from photoapp.library import stacks
from photoapp.library.audiences import hand_over
from photoapp.library.facts import derive, learn
from photoapp.library.models import FAMILY, File, Photo, mark_missing, queue_reading
from photoapp.library.originals import Gone
from photoapp.library.renditions import discard_renditions
from photoapp.people.changes import photos_changed
from photoapp.people.face_models import FACES_STAGE, basis_of
from photoapp.people.intake import store_faces
from photoapp.people.models import Recognition
from photoapp.people.tags import adopt_names, copy_names
from photoapp.videos.intake import store_motion

logger = logging.getLogger(__name__)

AS_SHOWN = ("digest", "sketch", "width", "height", "turns", "damaged", "duration", "stereo")


def _store_all(readings: dict[File, Reading]) -> None:
    Recognition.take_turn()
    changed: set[int | None] = set()
    for file, reading in readings.items():
        if lagging := reading.placing.lagging(file):
            changed |= _take_along(lagging, reading)
    stored = _store_current(readings)
    queue_reading(file.pk for file in readings if file not in stored)
    for file, photo in stored.items():
        changed |= {photo.pk, file.photo_id, *(stacks.gather_clips(file) if file.live_id else ())}
    searched = {
        photo.pk: Need(photo.pk, basis_of(photo, search.model))
        for file, photo in stored.items()
        if (search := readings[file].search)
    }
    tasks.request(FACES_STAGE, searched.values(), State.DONE)
    photos_changed(changed)
    drop_fragments(
        f.photo_id or 0 for f, reading in readings.items() if reading.outline.is_completion
    )


def _store_current(readings: dict[File, Reading]) -> dict[File, Photo]:
    """Those readings that the library has not moved on from."""
    rows = File.objects.filter(pk__in=[file.pk for file in readings])
    now = set(rows.values_list("pk", "folder__owner", "photo"))
    met = {digest for _, digest in identity.holders([each.digest for each in readings.values()])}
    stored = {}
    for file, reading in readings.items():
        is_as_read = (file.pk, file.folder.owner_id, file.photo_id) in now
        is_current = is_as_read and not reading.placing.lagging(file)
        if is_current and (photo := _photo_to_store(file, reading, met)):
            _store(file, reading, photo)
            stored[file] = photo
            met.add(reading.digest)
    return stored


def _take_along(file: File, reading: Reading) -> set[int]:
    rows = File.objects.filter(pk=file.pk)
    if reading.placing.source:
        mark_missing(rows)
    else:
        rows = File.objects.filter(stacks.whole_stacks(rows), directory=file.directory)
    return hand_over(rows, reading.placing.audience)


def _photo_to_store(file: File, reading: Reading, met: set[str]) -> Photo | None:
    """The photo's row as it is now. None if the library has moved on, so the reading is stale.

    Only the digests in `met` can have a photo already.
    """
    audience = reading.known.audience if reading.known else reading.placing.audience
    twin = identity.photo_with_content(reading.digest, audience) if reading.digest in met else None
    if reading.known is None:
        paired = not file.photo_id and stacks.other_half(file, reading.metadata, audience)
        return None if twin or paired else reading.shown
    photo = Photo.objects.select_for_update().filter(audience.q(), pk=reading.known.pk).first()
    if not photo or twin not in (None, photo) or photo.version != reading.known.version:
        return None
    return None if reading.search and reading.search.is_stale(photo) else photo


def _store(file: File, reading: Reading, photo: Photo) -> None:
    is_new, old_version = photo.pk is None, photo.version
    for name in AS_SHOWN if reading.shown else ():
        setattr(photo, name, getattr(reading.shown, name))
    _follow_flags(file, reading, photo)
    learn(photo, file, reading.digest, reading.metadata)
    file.status = File.Status.OK
    if is_new:
        derive(photo, [file])
    photo.save()
    _store_file(file, reading, photo)

    for title in reading.metadata.albums if photo.audience != HELD else ():
        add_to_album(title, photo, photo.owner)
    if not is_new:
        stacks.gather_raws(photo)
    if photo.version != old_version:
        transaction.on_commit(partial(discard_renditions, old_version))
    if reading.digest == photo.digest:
        store_motion(photo, reading.motion, is_new=is_new)
    if reading.search:
        store_faces(photo, reading.search)
    adopt_names(photo, reading.regions(photo))
    if is_new and photo.private and (ours := identity.photo_with_content(photo.digest, FAMILY)):
        copy_names(ours, photo)


def _follow_flags(file: File, reading: Reading, photo: Photo) -> None:
    """A photo is trashed or archived when all its files come to say so, and not again after."""
    files = list(photo.files.all()) if photo.pk else []
    for flag, on, off in ((TRASHED, timezone.now(), None), (ARCHIVED, True, False)):
        said = {each: flag in each.facts.get("flags", ()) for each in files}
        was = bool(said) and all(said.values())
        now = all((said | {file: flag in reading.metadata.flags}).values())
        # A file that has only lost its sidecar, as in a move, says nothing against it. A copy does.
        if now != was and (now or not (file in said or reading.placing.source)):
            setattr(photo, flag, on if now else off)


def _store_file(file: File, reading: Reading, photo: Photo) -> None:
    """Only what reading tells. Where the file lies may have changed meanwhile."""
    if source := reading.placing.source:  # Each file that goes accounts for one that arrives.
        gone = File.objects.filter(pk=source.pk, photo=photo, digest=reading.digest)
        if not source.path.exists():
            gone.update(digest="", status=File.Status.MISSING)
    file.live_id = reading.motion.live_id[:36]
    File.objects.filter(pk=file.pk).update(
        photo=photo,
        digest=reading.digest,
        read_size=reading.outline.size,
        opening=reading.outline.opening,
        blanks=reading.outline.blanks,
        status=file.status,
        reason=" ".join([PARTLY_SHOWN] * photo.damaged + [*reading.metadata.problems]),
        facts=file.facts,
        live_id=file.live_id,
        **({} if file.photo_id == photo.pk else {"stack": None, "role": ""}),
    )


def _set_aside(file: File, reason: Refusal) -> None:
    # Whether a file is missing or its drive unplugged, only a scan can tell.
    if not isinstance(reason, Gone):
        logger.info("Could not read %s: %s", file, reason)
        File.objects.filter(pk=file.pk).update(status=File.Status.UNREADABLE, reason=str(reason))
        photos_changed([file.photo_id])


STEPS = Steps(
    "Importing photos",
    File.objects.select_related("folder"),
    prepare=read,
    store=_store_all,
    fail=_set_aside,
    batch=8,
    parallel=True,
)
