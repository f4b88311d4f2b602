"""Queues the jobs that new photos call for: grouping, search words, and the work on videos."""

from photoapp.jobs.models import Job
from photoapp.jobs.queue import enqueue
from photoapp.maintenance import nightly
from photoapp.people.face_models import MODELS_JOB, is_download_due
from photoapp.people.grouping import arrivals
from photoapp.people.grouping.runs import GROUP_JOB
from photoapp.search.indexing import INDEX_JOB, unindexed
from photoapp.videos.shifts import SEARCH_JOB
from photoapp.videos.work import due_jobs

REST = 8
"""While photos keep arriving, a job that follows them rests this many times as long as it ran."""
RETRY_SECONDS = 600


class Planner:
    def __init__(self) -> None:
        self.may_have_grown = True

    def plan(self, importing: bool) -> None:
        arriving = importing or Job.objects.unfinished().filter(kind=SEARCH_JOB).exists()
        self.may_have_grown |= arriving
        if _has_rested(GROUP_JOB, arriving):
            has_new_faces = arrivals.new_faces().exists()
            if has_new_faces or (self.may_have_grown and arrivals.has_outgrown_groups()):
                enqueue(GROUP_JOB)
            else:
                self.may_have_grown = arriving
        if unindexed().exists() and _has_rested(INDEX_JOB, importing):
            enqueue(INDEX_JOB)
        if is_download_due():
            enqueue(MODELS_JOB)
        if nightly.is_due() and _has_rested(nightly.BACKUP_JOB, busy=False):
            enqueue(nightly.BACKUP_JOB)
        for kind in due_jobs():
            if _has_rested(kind, busy=False):
                enqueue(kind)


def _has_rested(kind: str, busy: bool) -> bool:
    last = Job.objects.filter(kind=kind).last()
    if last is None or last.is_unfinished:
        return last is None
    if last.state == Job.State.FAILED and not last.options:
        return last.idle_seconds > RETRY_SECONDS
    return not busy or last.idle_seconds > REST * last.seconds
