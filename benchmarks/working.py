"""Background work, done in this process."""

from photoapp.ingest.planning import plan
from photoapp.jobs.schedule import stages
from photoapp.jobs.shifts import work_shift


def finish_stages(*names: str) -> None:
    for name in names:
        while plan() or work_shift(stages()[name]):
            pass
