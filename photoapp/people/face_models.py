"""Choosing, fetching and loading the face models."""

import logging
from functools import cache
from pathlib import Path

from django.conf import settings
from django.db.models import Exists, F, OuterRef, QuerySet

from clustering.faces import FaceModels, model_files
from clustering.faces.recognisers import BUILTIN, RECOGNISERS, SFACE
from clustering.types import Progress
from photoapp.base.errors import Refusal
from photoapp.jobs import tasks
from photoapp.jobs.models import Job, State, Task
from photoapp.jobs.queue import enqueue
from photoapp.library.models import Photo
from photoapp.people.models import Recognition
from photoapp.people.moves import turn

logger = logging.getLogger(__name__)

MODELS_JOB, FACES_STAGE, TRACKS_STAGE = "models", "faces", "video faces"
FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 5, 3600


def models_folder() -> Path:
    """The library keeps its own copy, so it still works when the source is out of reach."""
    return settings.HOME / "models"


def follow_setting() -> Job | None:
    """At start-up, use what KINDRED_MODELS asks for. The admin's choice holds until it changes."""
    recognition = Recognition.get()
    asked = RECOGNISERS.get(settings.FACE_MODELS, SFACE).name
    download = choose(recognition.wanted if recognition.setting == settings.FACE_MODELS else asked)
    Recognition.objects.update(setting=settings.FACE_MODELS)
    return download


def choose(name: str) -> Job | None:
    """Use these models, and the built-in ones until they are here. Returns their download."""
    if settings.FACE_MODELS not in ("", *RECOGNISERS):
        source = Path(settings.FACE_MODELS).expanduser()
        try:
            model_files.copy(source, models_folder(), files=RECOGNISERS[name].files)
        except model_files.ModelError as error:
            raise Refusal(error) from error
    with turn():
        if Recognition.get().wanted != name:
            Photo.objects.update(changed=True)
        Recognition.objects.update(wanted=name, problem="", failures=0)
        return None if _switch() else enqueue(MODELS_JOB)


def download_models(progress: Progress) -> None:
    if not (recognition := Recognition.get()).is_provisional:
        return
    progress(model_files.STAGE, 0, 0)
    try:
        model_files.download(models_folder(), progress, files=RECOGNISERS[recognition.wanted].files)
    except model_files.HubUnreachable as error:
        if not recognition.problem:
            logger.warning("%s Using the built-in face models, which are less accurate.", error)
        Recognition.objects.update(problem=str(error), failures=F("failures") + 1)
        return
    with turn():
        Recognition.objects.update(problem="", failures=0)
        _switch()


def is_download_due() -> bool:
    """Each failure doubles the wait for the next try."""
    recognition, last = Recognition.get(), Job.objects.filter(kind=MODELS_JOB).last()
    wait = min(FIRST_WAIT_SECONDS * 2**recognition.failures, LONGEST_WAIT_SECONDS)
    return recognition.is_provisional and (last is None or last.idle_seconds > wait)


def _switch() -> bool:
    """Whether the wanted models are here. If so, they search every photo that others searched."""
    wanted, was = Recognition.get().wanted, Recognition.get().active
    is_here = not model_files.lacking(models_folder(), files=RECOGNISERS[wanted].files)
    if (active := wanted if is_here else BUILTIN.name) != was:
        Recognition.objects.update(active=active)
        Photo.objects.update(changed=True)
    return is_here


def basis_of(photo: Photo, models: str) -> str:
    """What a search for faces rests on."""
    return f"{models} {photo.version}"


def to_search(photos: QuerySet[Photo], stage: str) -> QuerySet[Photo]:
    """A stand-in leaves alone what the better models found, as after a restore elsewhere."""
    recognition, present = Recognition.get(), photos.filter(missing=False)
    return unsearched(present, stage, recognition.wanted) if recognition.is_provisional else present


def unsearched(photos: QuerySet[Photo], stage: str, models: str) -> QuerySet[Photo]:
    had = tasks.of(stage).filter(subject=OuterRef("pk"), basis__startswith=f"{models} ")
    return photos.exclude(Exists(had.filter(state__in=[State.DONE, State.FAILED])))


def search_again(photos: QuerySet[Photo]) -> None:
    """Have a worker look for these photos' faces afresh."""
    photos.update(changed=True)
    Task.objects.filter(kind__in=[FACES_STAGE, TRACKS_STAGE], subject__in=photos).delete()


def active_models() -> FaceModels:
    return _load(Recognition.get().active)


@cache
def _load(name: str) -> FaceModels:
    return RECOGNISERS[name].load(models_folder())
