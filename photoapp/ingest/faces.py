"""Searching a photo for faces: as it is imported, and again when it or the models have changed."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from django.db.models import QuerySet
from PIL import Image

from photoapp.base.errors import NotNow, Unreadable
from photoapp.formats.companions import other_view
from photoapp.formats.decode import decode, turn
from photoapp.formats.geometry import CLOCKWISE, Box
from photoapp.jobs.schedule import Need, Shift, Steps
from photoapp.library.likeness import UNMOVED
from photoapp.library.models import Photo
from photoapp.library.originals import present_file, read_original
from photoapp.library.renditions import WORKING_SIDE
from photoapp.people import face_models, intake
from photoapp.people.models import Recognition


def search(
    photo: Photo, data: bytes, image: Image.Image, tagged: Sequence[Box], move: intake.Mover
) -> intake.Search:
    """`image` is what `data` decodes to, before any turn that was made in Kindred."""
    views = [image]
    if jpeg := other_view(data):
        with suppress(Unreadable):
            views.append(decode(jpeg, long_side=WORKING_SIDE).image)
    shown = [turn(view, CLOCKWISE[photo.turns]) for view in views]
    return intake.find_faces(photo, shown, face_models.active_models(), tagged, move)


def _needs(photos: QuerySet[Photo]) -> Iterable[Need]:
    models = Recognition.get().active
    stills = face_models.to_search(photos.filter(kind="photo"), face_models.FACES_STAGE)
    return (Need(photo.pk, face_models.basis_of(photo, models)) for photo in stills.iterator())


def _search_again(photo: Photo, shift: Shift) -> intake.Search:
    recognition = Recognition.get()
    if recognition.is_provisional and photo.faces.filter(model=recognition.wanted).exists():
        raise NotNow("A stand-in must not replace what the better models found.")
    data = read_original(present_file(photo))
    return search(photo, data, decode(data, long_side=WORKING_SIDE).image, (), UNMOVED.move)


def _store(searches: dict[Photo, intake.Search]) -> None:
    for photo, found in searches.items():
        if intake.is_as_it_was(photo) and not found.is_stale(photo):
            intake.store_faces(photo, found)
        else:
            face_models.search_again(Photo.objects.filter(pk=photo.pk))


STEPS = Steps(
    "Looking for faces",
    Photo.objects.all(),
    prepare=_search_again,
    store=_store,
    fail=intake.note_failure,
    needs=_needs,
    batch=8,
    parallel=True,
)
