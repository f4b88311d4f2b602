"""Stretches of time that a search can ask for."""

import calendar
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.db.models import Q
from django.db.models.lookups import Range
from django.utils.dateformat import format as spell

from photoapp.library.dated import month_and_day_taken

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Span:
    """From one day to another, both included."""

    first: date = date.min
    last: date = date.max

    @classmethod
    def of_month(cls, year: int, month: int) -> "Span":
        return cls(date(year, month, 1), date(year, month, calendar.monthrange(year, month)[1]))

    @classmethod
    def of_years(cls, first: int, last: int) -> "Span":
        return cls(date(first, 1, 1), date(last, 12, 31))

    def condition(self) -> Q:
        return Q(taken__gte=self.first, taken__lte=datetime.combine(self.last, time.max))

    def __str__(self) -> str:
        first, last = self.first, self.last
        if self == Span.of_years(first.year, last.year):
            style = "Y"
        elif first.day == 1 and last == Span.of_month(last.year, last.month).last:
            style = "F Y"
        else:
            style = "j F Y"
        if first == date.min:
            return f"Until {spell(last, style)}"
        if last == date.max:
            return f"Since {spell(first, style)}"
        return " to ".join(dict.fromkeys([spell(first, style), spell(last, style)]))


@dataclass(frozen=True)
class Yearly:
    """The same days of every year, each as month and day. It may run over the new year."""

    first: tuple[int, int]
    last: tuple[int, int]

    @classmethod
    def of_months(cls, first: int, last: int) -> "Yearly":
        return cls((first, 1), (last, 31))

    def starting_in(self, year: int) -> Span:
        def day(year: int, month: int, number: int) -> date:
            return date(year, month, min(number, calendar.monthrange(year, month)[1]))

        return Span(day(year, *self.first), day(year + (self.last < self.first), *self.last))

    def latest_before(self, day: date) -> Span:
        spans = (self.starting_in(day.year - back) for back in range(3))
        return next(span for span in spans if span.last < day)

    def condition(self) -> Q:
        if self.last < self.first:
            return Yearly(self.first, (12, 31)).condition() | Yearly((1, 1), self.last).condition()
        ends = [f"{month:02}-{day:02}" for month, day in (self.first, self.last)]
        return Q(Range(month_and_day_taken(), ends))

    def __str__(self) -> str:
        leap_year = self.starting_in(2000)
        style = "F" if (self.first[1], self.last[1]) == (1, 31) else "j F"
        ends = dict.fromkeys([spell(leap_year.first, style), spell(leap_year.last, style)])
        return f"{' to '.join(ends)} of any year"


Period = Span | Yearly
