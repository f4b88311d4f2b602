"""Which photos have a date that says when they were taken, and the parts of that date.

Each `path` leads from another model, as in `photo__`.
"""

from datetime import date

from django.db.models import CharField, IntegerField, Q
from django.db.models.functions import Cast, Substr

from photoapp.library.models import Photo

FILE_TIME = "file"
"""The source of a date that only says when a file was saved, scanned or copied."""


def is_dated(photo: Photo) -> bool:
    return photo.taken_source != FILE_TIME


def dated(path: str = "") -> Q:
    return ~Q(**{f"{path}taken_source": FILE_TIME})


def year_of(day: date) -> float:
    """With its fraction, so that 1 July 1987 is about 1987.5."""
    return day.year + (day.month - 1) / 12 + (day.day - 1) / 365


def year_taken(path: str = "") -> Cast:
    return Cast(_part(path, 1, 4), IntegerField())


def month_taken(path: str = "") -> Cast:
    return Cast(_part(path, 6, 2), IntegerField())


def month_and_day_taken(path: str = "") -> Substr:
    """As text, such as `06-14`."""
    return _part(path, 6, 5)


def _part(path: str, start: int, length: int) -> Substr:
    return Substr(f"{path}taken", start, length, output_field=CharField())
