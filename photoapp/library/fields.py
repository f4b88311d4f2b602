"""Columns for values that Django's own fields would alter."""

import os
from datetime import datetime, time
from typing import Any
from urllib.parse import quote, unquote_to_bytes

from django.db import connection, models


class PathField(models.Field[str, str]):
    """A file name, stored as the disk's bytes, because those need not be valid text."""

    def get_internal_type(self) -> str:
        return "BinaryField"

    def get_prep_value(self, value: Any) -> bytes | None:
        return None if value is None else os.fsencode(value)

    def from_db_value(self, value: Any, *context: Any) -> str | None:
        return None if value is None else os.fsdecode(bytes(value))


class WallTimeField(models.Field[datetime, datetime]):
    """What the clock on the wall showed, stored as ISO text so that no time zone can shift it."""

    def get_internal_type(self) -> str:
        return "TextField"

    def get_prep_value(self, value: Any) -> str | None:
        if value is not None and not isinstance(value, datetime):
            value = datetime.combine(value, time.min)
        return None if value is None else value.isoformat(timespec="seconds")

    def from_db_value(self, value: str | None, *context: Any) -> datetime | None:
        return None if value is None else datetime.fromisoformat(value)


def longest_path() -> int | None:
    """In bytes. An entry of a PostgreSQL index holds at most 2,704."""
    return 2600 if connection.vendor == "postgresql" else None


def printable(path: str | os.PathLike[str]) -> str:
    """A file name as text that a page or a text column can hold."""
    return os.fsencode(path).decode(errors="replace")


def escaped(path: str | os.PathLike[str]) -> str:
    """A file name as text that JSON can hold, and from which `unescaped` recovers it exactly."""
    return quote(os.fsencode(path))


def unescaped(text: str) -> str:
    return os.fsdecode(unquote_to_bytes(text))


def under(directory: str) -> models.Q:
    """The files in this directory and in those below it."""
    prefix = directory.rstrip(os.sep)
    below = models.Q(directory__gte=prefix + os.sep, directory__lt=prefix + chr(ord(os.sep) + 1))
    return models.Q(directory=directory) | below
