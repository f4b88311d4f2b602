"""Picking up after a stop, and giving what failed another chance once Kindred has changed."""

import hashlib
import sys
from datetime import date
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, TextField, Value
from django.db.models.functions import Concat

import clustering
import photoapp
from photoapp.base.errors import OUR_FAULT
from photoapp.jobs import presence, queue
from photoapp.jobs.models import Job
from photoapp.library import backlog
from photoapp.library.models import File, Photo
from photoapp.videos.models import Clip
from photoapp.videos.searching import GIVEN_UP

FAULT_NOTICE = (
    "Some work failed through a fault in Kindred, and not in your files. Nothing is lost, and it "
    "is tried again after an upgrade. The log has the details for a bug report."
)


def resume() -> None:
    """What was under way when Kindred last stopped is not to blame for that."""
    queue.requeue_abandoned(blame=False)
    backlog.requeue_abandoned(blame=False)
    presence.forget_the_dead()
    last_run, now = settings.HOME / "last-run", _fingerprint()
    if not last_run.exists() or last_run.read_bytes() != now:
        _retry_failures()
        last_run.write_bytes(now)


def has_faults() -> bool:
    done_since = Job.objects.filter(kind=OuterRef("kind"), pk__gt=OuterRef("pk"), state="done")
    failed = File.objects.filter(reason__gt="")
    return (
        failed.filter(
            Q(reason__startswith=OUR_FAULT) | Q(reason__startswith=f"{GIVEN_UP} {OUR_FAULT}")
        ).exists()
        or Clip.objects.filter(copy_problem__gt="", copy_problem__startswith=OUR_FAULT).exists()
        or _faulted_jobs().exclude(Exists(done_since)).exists()
    )


def _faulted_jobs() -> QuerySet[Job]:
    return Job.objects.filter(state=Job.State.FAILED, error__startswith=OUR_FAULT)


def _fingerprint() -> bytes:
    """Differs when Kindred or a package does. The year counts, because it limits photos' dates."""
    packages = (path.name for place in sys.path for path in Path(place).glob("*.dist-info"))
    digest = hashlib.sha256(repr([date.today().year, *sorted(packages)]).encode())
    for package in (photoapp, clustering):
        for source in sorted(Path(package.__path__[0]).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.digest()


@transaction.atomic
def _retry_failures() -> None:
    failed = File.objects.filter(reason__gt="")
    unsearched = failed.filter(reason__startswith=GIVEN_UP).values("photo")
    Photo.objects.filter(pk__in=unsearched).update(face_models="")
    failed.update(queued=True, worker="", attempts=0)
    Clip.objects.filter(copy_problem__gt="").update(
        copy_problem="", copy_urgency=Clip.Urgency.VIDEO
    )
    _faulted_jobs().update(
        error=Concat(Value("Before an upgrade: "), "error", output_field=TextField())
    )
