"""Choosing and loading the face models."""

import logging
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from clustering.faces import model_files
from photoapp.errors import Refusal
from photoapp.jobs.queue import Progress
from photoapp.library.models import File, Photo
from photoapp.people.models import Recognition

if TYPE_CHECKING:
    from clustering.faces import FaceModels

logger = logging.getLogger(__name__)

MODELS_JOB = "models"
SFACE, BUILTIN = Recognition.Models.SFACE, Recognition.Models.BUILTIN


def models_folder() -> Path:
    """The library keeps its own copy, so it still works when the source is out of reach."""
    return settings.HOME / "models"


def follow_setting() -> None:
    """At start-up, use what KINDRED_MODELS asks for. The admin's choice holds until it changes."""
    recognition = Recognition.get()
    undecided = recognition.setting != settings.FACE_MODELS or (
        recognition.problem and not Photo.objects.exists()
    )
    wanted = BUILTIN if settings.FACE_MODELS == BUILTIN else SFACE
    use_models(wanted if undecided else recognition.active, keep_problem=not undecided)
    Recognition.objects.update(setting=settings.FACE_MODELS)
    if problem := Recognition.get().problem:
        logger.warning("%s Using the built-in face models, which are less accurate.", problem)


def change_models(progress: Progress, name: str) -> None:
    progress("Fetching the face models", 0, 0)
    use_models(name)
    if problem := Recognition.get().problem:
        raise Refusal(problem)


def use_models(name: str, *, keep_problem: bool = False) -> None:
    """Switch, and queue every photo that other models searched. Names and answers stay."""
    problem = Recognition.get().problem if keep_problem else ""
    if name == SFACE:
        try:
            _fetch()
        except model_files.HubUnreachable as error:
            name, problem = BUILTIN, str(error)
        except model_files.ModelError as error:
            raise Refusal(error) from error
    with transaction.atomic():
        Recognition.objects.update(active=name, problem=problem)
        _queue(photos_to_redescribe())


def search_again(photos: QuerySet[Photo]) -> None:
    """Have a worker look for these photos' faces afresh."""
    photos.update(face_models="")
    _queue(photos)


def _queue(photos: QuerySet[Photo]) -> None:
    File.objects.filter(status=File.Status.OK, photo__in=photos).update(queued=True, worker="")


def photos_to_redescribe() -> QuerySet[Photo]:
    """Videos are left out: their own job notices a change of models."""
    return Photo.objects.filter(missing=False, kind="photo").exclude(
        face_models=Recognition.get().active
    )


def _fetch() -> None:
    if settings.FACE_MODELS not in ("", BUILTIN):
        model_files.copy(Path(settings.FACE_MODELS).expanduser(), models_folder())
        return
    try:
        model_files.verify(models_folder())
    except model_files.ModelError:
        model_files.download(models_folder())


def active_models() -> "FaceModels":
    return _load(Recognition.get().active)


@cache
def _load(name: str) -> "FaceModels":
    # Imported here to keep the vision libraries out of processes that never look at a face.
    from clustering.faces import load_models

    return load_models(name, models_folder())
