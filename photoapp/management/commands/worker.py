import logging
import os
import socket
import warnings
from argparse import SUPPRESS, ArgumentParser

from photoapp.jobs.processes import NICENESS, cores
from photoapp.jobs.supervisor import attend_parent, running_workers
from photoapp.management.base import LibraryCommand, whole_number


class Command(LibraryCommand):
    help = "Run extra Celery workers for a library that is being served."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--processes", type=whole_number(1, 256), metavar="N", help="default: one a core"
        )
        parser.add_argument("--supervised", action="store_true", help=SUPPRESS)

    def handle(self, *, processes: int | None, supervised: bool, **_: object) -> None:
        from photoapp.jobs.broker import check_broker

        if supervised:
            _work()
            return
        check_broker()
        with running_workers(processes or cores()) as stop:
            self.stdout.write("Working (Ctrl-C stops it).")
            stop.wait()


def _work() -> None:
    from celery.exceptions import SecurityWarning

    from photoapp.jobs.broker import app

    attend_parent()
    os.nice(NICENESS)
    logging.getLogger("photoapp").setLevel(logging.INFO)
    # Its advice names an option that Kindred lacks, and concerns pickles, which it never reads.
    warnings.simplefilter("ignore", SecurityWarning)
    app.Worker(
        hostname=f"kindred-{os.getpid()}@{socket.gethostname()}",
        pool="solo",
        concurrency=1,
        quiet=True,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()
