"""On this day: what was taken on today's date in earlier years."""

import calendar
from dataclasses import dataclass
from datetime import date

from django.db.models import QuerySet

from photoapp.library.models import Photo
from photoapp.library.paging import NEWEST_FIRST
from photoapp.search.periods import Span

FIRST_YEAR = 1826
SHOWN = 8


@dataclass
class Memory:
    years_ago: int
    photo: Photo

    @property
    def place(self) -> str:
        return NEWEST_FIRST.place_of(self.photo)


def on_this_day(photos: QuerySet[Photo], today: date) -> QuerySet[Photo]:
    oldest = photos.order_by("taken").values_list("taken", flat=True).first() or today
    years = range(max(oldest.year, FIRST_YEAR), today.year)
    days = [span.condition() for year in years if (span := _same_day(today, year))]
    # One query a year, because for so many ranges joined by OR, SQLite reads every photo.
    of_each_year = [Photo.objects.filter(day).values("pk") for day in days]
    return photos.filter(pk__in=Photo.objects.none().values("pk").union(*of_each_year, all=True))


def memories(photos: QuerySet[Photo], today: date) -> list[Memory]:
    """One photo for each of the latest years that have any."""
    dated = NEWEST_FIRST.sort(on_this_day(photos, today)).values_list("taken", "pk")
    firsts: dict[int, int] = {}
    for taken, pk in dated:
        firsts.setdefault(taken.year, pk)
    chosen = NEWEST_FIRST.sort(Photo.objects.filter(pk__in=list(firsts.values())[:SHOWN]))
    return [Memory(today.year - photo.taken.year, photo) for photo in chosen]


def _same_day(today: date, year: int) -> Span | None:
    """In a year that has no 29 February, its photos are remembered on the 28th."""
    last_day = calendar.monthrange(year, today.month)[1]
    if today.day > last_day:
        return None
    ends_month = today.day == calendar.monthrange(today.year, today.month)[1]
    day = today.replace(year=year)
    return Span(day, day.replace(day=last_day) if ends_month else day)
