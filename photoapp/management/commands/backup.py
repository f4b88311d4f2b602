from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from photoapp.care.backups import back_up
from photoapp.library.fields import printable
from photoapp.management.base import LibraryCommand
from photoapp.management.report import describe_library


class Command(LibraryCommand):
    help = "Copy the database and uploads to a folder. The server can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="FOLDER", help="a new one, or an earlier backup")

    def handle(self, *, folder: str, **_: Any) -> None:
        target = Path(folder).expanduser().resolve()
        back_up(target)
        self.stdout.write(f"Backed up to {printable(target)}: {describe_library()}")
        self.stdout.write("The photos in your own folders are not in it. Back those up too.")
