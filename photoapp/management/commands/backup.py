from argparse import ArgumentParser
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone

from photoapp.base.errors import Refusal
from photoapp.library.fields import printable
from photoapp.maintenance.backups import DATABASE, back_up
from photoapp.maintenance.models import Backups
from photoapp.maintenance.upgrading import is_in_use
from photoapp.management.base import LibraryCommand, describe_library


class Command(LibraryCommand):
    help = "Copy the database and uploads to a folder. The server can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="FOLDER", help="a new one, or an earlier backup")

    def handle(self, *, folder: str, **_: object) -> None:
        target = Path(folder).expanduser().resolve()
        if (target / DATABASE).exists() and not is_in_use():
            raise Refusal(
                f"The library in {settings.HOME} is empty, so the backup was left as it is. "
                "Are KINDRED_HOME and DATABASE_URL set as the server has them?"
            )
        try:
            back_up(target)
        except DatabaseError as error:
            raise Refusal(f"The backup failed, and any earlier one is kept: {error}.") from error
        Backups.note(last_full=timezone.now())
        self.stdout.write(f"Backed up to {printable(target)}: {describe_library()}")
        self.stdout.write("The photos in your own folders are not in it. Back those up too.")
