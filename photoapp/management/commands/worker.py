import os
import socket
import warnings
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from photoapp.management.base import LibraryCommand, whole_number
from photoapp.work.processes import NICENESS, cores, use_one_math_thread
from photoapp.work.supervisor import end_with_server


class Command(LibraryCommand):
    help = "Run extra Celery workers for a library that is being served."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--processes", type=whole_number(least=1), metavar="N", help="default: one a core"
        )
        parser.add_argument("--attached", action="store_true", help=SUPPRESS)

    def handle(self, *, processes: int | None, attached: bool, **_: Any) -> None:
        from celery.exceptions import SecurityWarning

        from photoapp.work.tasks import app

        if attached:
            end_with_server()
        os.nice(NICENESS)
        # Its advice names an option that Kindred lacks, and concerns pickles, which it never reads.
        warnings.simplefilter("ignore", SecurityWarning)
        use_one_math_thread()
        app.Worker(
            hostname=f"kindred-{os.getpid()}@{socket.gethostname()}",
            # The server's own worker has one process more, for work that someone is waiting on.
            concurrency=processes or cores() + attached,
            quiet=True,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        ).start()
