"""Grouping new faces as photos arrive."""

from datetime import timedelta

import numpy as np
from django.db.models import QuerySet
from django.utils import timezone

import clustering
from clustering.types import Progress
from photoapp.jobs import tasks
from photoapp.jobs.models import Job
from photoapp.library.models import IMPORT_STAGE
from photoapp.people.face_models import FACES_STAGE, TRACKS_STAGE
from photoapp.people.grouping import runs
from photoapp.people.grouping.evidence import StoredEvidence
from photoapp.people.grouping.snapshot import take_snapshot
from photoapp.people.models import Face, Reclustering, comparable_faces
from photoapp.people.moves import UNGROUPED, turn
from photoapp.people.placing import place

GROWTH_BEFORE_RECLUSTERING = 0.2
"""Placing faces one by one never merges or splits, so a library that has grown starts afresh."""
PREVIEW_PATIENCE = timedelta(days=1)


def group(progress: Progress, run_id: int | None = None) -> None:
    """The grouping job: the run that someone asked for, or else whatever new faces need."""
    if run_id is not None:
        runs.compute(Reclustering.objects.get(pk=run_id), progress)
    elif has_outgrown_groups():
        runs.compute(Reclustering(), progress)
    elif new_faces().exists():
        _place_new_faces(progress)


def is_due() -> bool:
    """For new faces, and once more after the stages that find them, in case it has outgrown."""
    finders = Job.objects.filter(kind__in=[IMPORT_STAGE, FACES_STAGE, TRACKS_STAGE])
    last = Job.objects.filter(kind=runs.GROUP_JOB).last()
    return new_faces().exists() or bool(last and finders.filter(finished__gt=last.created).exists())


def new_faces() -> QuerySet[Face]:
    return comparable_faces().filter(grouping=Face.Grouping.NEW)


def has_outgrown_groups() -> bool:
    """Never during an import, nor while the admin is looking at a preview."""
    recent = comparable_faces().filter(grouping__lt=Face.Grouping.CLUSTERED).count()
    previews = Reclustering.objects.filter(state=Reclustering.State.PREVIEW)
    return (
        recent > GROWTH_BEFORE_RECLUSTERING * Face.objects.count()
        and not tasks.is_importing()
        and not previews.filter(as_of__gt=timezone.now() - PREVIEW_PATIENCE).exists()
    )


def _place_new_faces(progress: Progress) -> None:
    progress("Looking for familiar faces", 0, 0)
    snapshot = take_snapshot(comparable_faces())
    if snapshot is None:
        return
    before = snapshot.people
    loose = before == UNGROUPED
    labels = clustering.extend(
        snapshot.faces,
        np.where(loose, clustering.NOBODY, before),
        np.flatnonzero(loose & (snapshot.grouping == Face.Grouping.NEW)),
        snapshot.constraints,
        store=StoredEvidence(snapshot.ids),
    )
    after = np.where(np.isin(labels, before[~loose]), labels, -1 - labels)
    with turn():
        runs.follow_up(place(snapshot.moves(after, loose & (labels >= 0))))
        runs.mark_grouped(snapshot, Face.Grouping.PLACED)
