"""Work on videos is long and never urgent. It goes in short shifts, and gives way to all else."""

import logging
import time
from collections.abc import Callable
from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from photoapp.base.errors import unexpected, will_pass
from photoapp.formats.errors import Unreadable
from photoapp.jobs import presence
from photoapp.jobs.models import Job
from photoapp.jobs.queue import MAX_ATTEMPTS, Cancelled
from photoapp.library import backlog
from photoapp.library.originals import OutOfReach
from photoapp.videos.models import Clip

logger = logging.getLogger(__name__)

SEARCH_JOB, COPY_JOB = "video faces", "video copies"
SHIFT_SECONDS = 60
"""The most work that a crash can cost."""
CHECK_SECONDS = 1
OTHERS_PATIENCE = timedelta(seconds=3)
PAUSE = timedelta(minutes=10)


def workable_clips() -> QuerySet[Clip]:
    awake = Q(paused_until=None) | Q(paused_until__lt=timezone.now())
    return Clip.objects.filter(awake, photo__missing=False, photo__trashed=None)


def others_are_waiting() -> bool:
    """Photos to import, or a job that has found none of the workers free."""
    stuck = Job.objects.filter(state=Job.State.QUEUED, created__lt=timezone.now() - OTHERS_PATIENCE)
    running = Job.objects.filter(state=Job.State.RUNNING).values("kind")
    others = stuck.exclude(kind__in=[SEARCH_JOB, COPY_JOB]).exclude(kind__in=running)
    return backlog.waiting().exists() or (others.exists() and presence.count_workers() > 0)


class Shift:
    """One stretch of work on one clip."""

    def __init__(self, report: Callable[[float], None], interrupted: Callable[[], bool]) -> None:
        self._report, self._interrupted = report, interrupted
        self._began = self._checked = time.monotonic()

    def is_over(self, reached: float) -> bool:
        """Call this often, with the second of the video that the work has reached."""
        now = time.monotonic()
        if now - self._checked < CHECK_SECONDS:
            return False
        self._checked = now
        self._report(reached)
        return now - self._began >= SHIFT_SECONDS or self._interrupted()


def attempt(clip: Clip, counter: str, work: Callable[[], None]) -> str:
    """Do a shift's work, counting it in the field `counter` in case it kills this process.

    Returns why the clip must be given up, if it must.
    """
    row = Clip.objects.filter(pk=clip.pk)
    row.update(**{counter: F(counter) + 1})
    try:
        if getattr(clip, counter) >= MAX_ATTEMPTS:
            return "It crashed the worker each time."
        work()
    except Cancelled:
        raise
    except (OutOfReach, OSError) as error:
        logger.warning("Work on %s must wait: %s", clip.photo, error)
        row.update(paused_until=timezone.now() + PAUSE)
    except Unreadable as error:
        return str(error)
    except Exception as error:
        if will_pass(error):
            raise
        logger.exception("Could not work on %s", clip.photo)
        return unexpected(error)
    finally:
        row.update(**{counter: 0})
    return ""
