"""The jobs that videos need, for whoever starts them."""

from photoapp.videos.copying import awaited, copy_videos, uncopied
from photoapp.videos.searching import search_videos, unsearched
from photoapp.videos.shifts import COPY_JOB, SEARCH_JOB, others_are_waiting

VIDEO_WORK = {SEARCH_JOB: search_videos, COPY_JOB: copy_videos}


def due_jobs() -> list[str]:
    """The kinds of job that have work and may do it now."""
    due = {SEARCH_JOB: unsearched().exists(), COPY_JOB: uncopied().exists()}
    if any(due.values()) and others_are_waiting():
        due = {COPY_JOB: awaited().exists()}
    return [kind for kind, has_work in due.items() if has_work]
