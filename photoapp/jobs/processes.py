"""How many worker processes run, and how each one starts."""

import logging
import os
import signal
import sys
import warnings

from threadpoolctl import threadpool_limits

from photoapp.base.startup import start_django

logger = logging.getLogger(__name__)

NICENESS = 10
"""Workers give way to the web server, so pages stay quick during an import."""


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def use_one_math_thread() -> None:
    """For processes started after this call. There is one for each core, so more only contend."""
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")


def work_until_done(stage: str, workers: int) -> None:
    """The whole life of one of `scan`'s processes."""
    # Ctrl-C reaches the whole process group. The parent alone answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = os.getppid()
    try:
        # Its OpenMP hangs only if the parent had started it, and the parent develops no RAW file.
        warnings.filterwarnings("ignore", "rawpy is being used in a process")
        start_django()
        threadpool_limits(1)  # A forked process has its parent's, whatever the environment says.
        from photoapp.jobs.schedule import stages
        from photoapp.jobs.shifts import work_shift

        while os.getppid() == parent and work_shift(stages()[stage], workers):
            pass
    except Exception as error:
        logger.error("Cannot import: %s", error)
        sys.exit(os.EX_SOFTWARE)
