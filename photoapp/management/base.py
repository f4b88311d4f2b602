from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import Any

from django.core.management.base import BaseCommand
from django.db import DatabaseError, OperationalError

from photoapp.base.errors import Refusal
from photoapp.library.access import in_family_library
from photoapp.library.models import Photo
from photoapp.maintenance.upgrading import open_library
from photoapp.people.models import Face, Person, Reclustering
from photoapp.web.tags import counted


class KindredCommand(BaseCommand):
    requires_system_checks = ()
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }


class LibraryCommand(KindredCommand):
    """A command that first creates the library, or brings it up to date."""

    def execute(self, *arguments: Any, **options: Any) -> str | None:
        try:
            open_library()
        except DatabaseError as error:
            raise Refusal(f"Cannot open the library's database: {error}") from error
        try:
            return super().execute(*arguments, **options)
        except OperationalError as error:
            raise Refusal(f"The library's database failed: {error}") from error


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


def describe_library() -> str:
    photos = Photo.objects.filter(in_family_library()).count()
    faces = Face.objects.filter(in_family_library("photo__"), dismissed=False).count()
    people = Person.objects.filter(size__gt=0)
    return (
        f"{counted(photos, 'photo')}, {counted(faces, 'face')}, "
        f"{counted(people.count(), 'person,people')} ({people.named().count():,} named)."
    )
