from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from photoapp.errors import Refusal
from photoapp.people.models import Reclustering


class KindredCommand(BaseCommand):
    requires_system_checks = ()
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }


class LibraryCommand(KindredCommand):
    """A command that first creates the library, or brings it up to date."""

    def execute(self, *arguments: Any, **options: Any) -> str | None:
        try:
            open_library()
        except DatabaseError as error:
            raise Refusal(f"Cannot open the library's database: {error}") from error
        return super().execute(*arguments, **options)


def open_library() -> None:
    with FileLock(settings.HOME / "migration.lock"):
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if connection.vendor == "sqlite":
            # Readers then never wait for a writer. The setting is kept in the file.
            connection.cursor().execute("PRAGMA journal_mode=WAL")
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def whole_number(least: int, most: int = 10**6) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise ArgumentTypeError(f"{text} is not a whole number from {least} to {most:,}")
        return int(text)

    return parse


def add_method_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--method", choices=Reclustering.Method.values, default="auto")
    parser.add_argument(
        "--people", type=whole_number(least=1), metavar="N", help="how many, if you know"
    )
