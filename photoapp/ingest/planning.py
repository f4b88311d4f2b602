"""Requests the stages that photos call for: when they change, and when Kindred does."""

import hashlib
import sys
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from django.db import transaction
from django.db.models import F, QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.utils import timezone

import clustering
import photoapp
from photoapp.ingest.privacy import release_held
from photoapp.jobs import claims, presence, tasks
from photoapp.jobs.models import Job, State, Task
from photoapp.jobs.queue import enqueue
from photoapp.jobs.schedule import Need, Stage, stages
from photoapp.library.models import IMPORT_STAGE, File, Photo, queue_reading
from photoapp.people.models import Person
from photoapp.people.summaries import SUMMARIES_JOB

UPGRADE_JOB = "upgrade"
PHOTOS_AT_ONCE = 900


def plan() -> int:
    """Look at some of the photos that have changed, newest first. Returns how many."""
    release_held()
    if not Photo.objects.filter(changed=True).exists():
        return 0
    with transaction.atomic():
        # Whatever is changing one of them right now marks it again.
        free = (
            Photo.objects.filter(changed=True).select_for_update(skip_locked=True).order_by("-pk")
        )
        ids = list(free.values_list("pk", flat=True)[:PHOTOS_AT_ONCE])
        for stage in stages().values():
            _request_needed(stage, ids)
        return Photo.objects.filter(pk__in=ids).update(changed=False)


def _request_needed(stage: Stage, photo_ids: list[int]) -> None:
    if not stage.steps.needs:
        return
    needs = list(_needs(stage, Photo.objects.filter(pk__in=photo_ids)))
    records = tasks.of(stage.name).filter(subject__in=photo_ids)
    had = dict(records.values_list("subject", "basis"))
    records.exclude(subject__in=[need.subject for need in needs]).exclude(state=State.DONE).delete()
    tasks.request(stage.name, (n for n in needs if not n.basis or n.basis != had.get(n.subject)))


def _needs(stage: Stage, photos: QuerySet[Photo]) -> Iterator[Need]:
    """Everyone sees the progress, so it does not count private photos."""
    if stage.steps.needs:
        private = set(photos.filter(private=True).values_list("pk", flat=True))
        for need in stage.steps.needs(photos):
            yield need._replace(size=0) if need.subject in private else need


def retry_files(files: QuerySet[File]) -> None:
    """Read them again, and try again whatever failed for their photos."""
    failed = Task.objects.filter(state=State.FAILED).exclude(kind=IMPORT_STAGE)
    tasks.retry(failed.filter(subject__in=files.values("photo")))
    queue_reading(files.values_list("pk", flat=True))


def resume() -> None:
    """At start-up. What was under way when Kindred last stopped is not to blame for that."""
    claims.requeue_abandoned(blame=False)
    presence.forget_the_dead()
    # The time for which Kindred was stopped is no part of the pace that gives the time left.
    progress = Job.objects.filter(state=State.RUNNING, worker="")
    progress.update(done=0, total=0, stage_started=timezone.now())
    last, software = Job.objects.filter(kind=UPGRADE_JOB).last(), {"software": _fingerprint()}
    if not last or last.options != software:
        with transaction.atomic():
            _catch_up()
            now = timezone.now()
            Job.objects.create(kind=UPGRADE_JOB, options=software, state=State.DONE, finished=now)


def _fingerprint() -> str:
    """Differs when Kindred or a package does. The year counts, because it limits photos' dates."""
    packages = (path.name for place in sys.path for path in Path(place).glob("*.dist-info"))
    digest = hashlib.sha256(repr([date.today().year, *sorted(packages)]).encode())
    for package in (photoapp, clustering):
        for source in sorted(Path(package.__path__[0]).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()


def _catch_up() -> None:
    """Do again what failed or what an older version did, and start on any new stage."""
    tasks.retry(Task.objects.filter(state=State.FAILED))
    retry_files(File.objects.filter(reason__gt=""))
    for stage in stages().values():
        records = tasks.of(stage.name)
        outdated = records.filter(state=State.DONE).exclude(version=stage.version)
        outdated.update(rank=F("rank") + 1)  # Behind what is new.
        tasks.retry(outdated)
        unseen = Photo.objects.exclude(pk__in=records.values("subject"))
        tasks.request(stage.name, _needs(stage, unseen))
    if Person.objects.exists():
        enqueue(SUMMARIES_JOB)
    excused = Concat(Value("Before an upgrade: "), "error", output_field=TextField())
    Job.objects.filter(error__startswith=claims.OUR_FAULT).update(error=excused)
