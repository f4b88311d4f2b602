from argparse import ArgumentParser

from photoapp.library.folders import checked
from photoapp.maintenance.restoring import restore
from photoapp.maintenance.upgrading import exclusively
from photoapp.management.base import KindredCommand, describe_library


class Command(KindredCommand):
    help = "Replace the library with a backup, keeping a copy of what it held."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="FOLDER", help="what `backup` wrote")

    def handle(self, *, folder: str, **_: object) -> None:
        backup = checked(folder)
        with exclusively("The library is being served. Stop the server first."):
            if kept := restore(backup):
                self.stdout.write(f"The library that was here is kept in {kept}.")
        self.stdout.write(f"Restored {describe_library()}")
