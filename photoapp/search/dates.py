"""Dates as people type them."""

import calendar
import re
from contextlib import suppress
from datetime import date, timedelta

from photoapp.base.errors import Refusal
from photoapp.search.periods import DAY, Period, Span, Yearly

MONTHS = {"sept": 9} | {
    name.lower(): number
    for names in (calendar.month_name, calendar.month_abbr)
    for number, name in enumerate(names)
    if name
}
SEASONS = {
    "spring": Yearly.of_months(3, 5),
    "summer": Yearly.of_months(6, 8),
    "autumn": Yearly.of_months(9, 11),
    "fall": Yearly.of_months(9, 11),
    "winter": Yearly.of_months(12, 2),
    "christmas": Yearly((12, 24), (12, 26)),
    "xmas": Yearly((12, 24), (12, 26)),
    "christmas eve": Yearly((12, 24), (12, 24)),
    "christmas day": Yearly((12, 25), (12, 25)),
    "new year": Yearly((12, 31), (1, 1)),
    "new year's": Yearly((12, 31), (1, 1)),
    "new year's eve": Yearly((12, 31), (12, 31)),
    "new year's day": Yearly((1, 1), (1, 1)),
    "halloween": Yearly((10, 31), (10, 31)),
}

_YEAR = r"(?P<year>(?:18|19|20|')\d\d)"
_ANY_YEAR = r"(?P<year>(?:18|19|20|')?\d\d)"
_WEEKDAY = rf"(?:(?:{'|'.join([*calendar.day_name, *calendar.day_abbr]).lower()})\.? (?:the )?)?"
_MONTH = rf"(?P<month>{'|'.join(MONTHS)})\.?"
_MONTH_NUMBER = r"(?P<month>\d\d?)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_SPELLINGS = (
    _YEAR,
    rf"{_MONTH}(?:[ -](?:of )?{_YEAR})?",
    rf"{_YEAR}[ -]{_MONTH}(?:[ -]{_DAY})?",
    rf"{_WEEKDAY}{_DAY}[ -]?(?:of )?{_MONTH}(?:[ -]?{_ANY_YEAR})?",
    rf"{_WEEKDAY}{_MONTH} (?:the )?{_DAY}(?: {_YEAR})?",
    rf"{_YEAR}[-/.:](?P<month>0?[1-9]|1[0-2])(?:[-/.:]{_DAY})?",
    rf"{_MONTH_NUMBER}[-/.]{_YEAR}",
    # Both of these fit 3/4/2019, and then both days are searched.
    rf"{_DAY}[-/.] ?{_MONTH_NUMBER}[-/.] ?{_ANY_YEAR}",
    rf"{_MONTH_NUMBER}[-/]{_DAY}[-/]{_ANY_YEAR}",
)
_RANGES = (
    r"between (.+) and (.+)",
    r"(.+) (?:to|until|till|through|[-–—]) (.+)",
    r"(.*(?:\d{4}|[a-z]))[-–—](\d{4}.*|[a-z].*)",
)


def read_date(text: str, today: date) -> list[Period]:
    """What folded text can mean as a date: usually one period, and none if it is no date."""
    if periods := _single(text, today):
        return periods
    if match := re.fullmatch(r"(before|after|since|until) (.+)", text):
        spans = [period for period in _single(match[2], today) if isinstance(period, Span)]
        return [_open_ended(match[1], span) for span in spans]
    for pattern in _RANGES:
        if (match := re.fullmatch(pattern, text)) and (starts := _single(match[1], today)):
            return [_joined(start, end) for start in starts for end in _single(match[2], today)]
    return []


def _single(text: str, today: date) -> list[Period]:
    if period := _relative(text, today):
        return [period]
    if match := re.fullmatch(r"'?((?:18|19|20)?\d0)'?s", text):
        first = _whole_year(match[1], today)
        return [Span.of_years(first, first + 9)]
    matches = [match for spelling in _SPELLINGS if (match := re.fullmatch(spelling, text))]
    periods = []
    for match in matches:
        with suppress(ValueError):
            periods.append(_period(today, **match.groupdict("")))
    if matches and not periods:
        raise Refusal(f"The calendar has no “{text}”.")
    # A year yet to come is more likely the number of a file.
    is_ahead = periods and text.isdigit() and int(text) > today.year
    return [] if is_ahead else list(dict.fromkeys(periods))


def _period(today: date, year: str = "", month: str = "", day: str = "") -> Period:
    whole_year = _whole_year(year.lstrip("'") or "2000", today)
    if not month:
        return Span.of_years(whole_year, whole_year)
    number = MONTHS.get(month) or int(month)
    if not day:
        return Span.of_month(whole_year, number) if year else Yearly.of_months(number, number)
    that_day = date(whole_year, number, int(day))
    return Span(that_day, that_day) if year else Yearly(*[(number, that_day.day)] * 2)


def _whole_year(digits: str, today: date) -> int:
    return int(digits) if len(digits) == 4 else today.year - (today.year - int(digits)) % 100


def _relative(text: str, today: date) -> Span | None:
    if match := re.fullmatch(r"(a|\d\d?) years? ago", text):
        year = today.year - int(match[1].replace("a", "1"))
        return Span.of_years(year, year)
    which, _, unit = text.partition(" ")
    if which == "last" and unit in SEASONS:
        return SEASONS[unit].latest_before(today)
    if which == "last" and unit in MONTHS:
        return Yearly.of_months(MONTHS[unit], MONTHS[unit]).latest_before(today)
    monday = today - timedelta(days=today.weekday())
    month_before = today.replace(day=1) - DAY
    return {
        "today": Span(today, today),
        "yesterday": Span(today - DAY, today - DAY),
        "this week": Span(monday, monday + 6 * DAY),
        "last week": Span(monday - 7 * DAY, monday - DAY),
        "this month": Span.of_month(today.year, today.month),
        "last month": Span.of_month(month_before.year, month_before.month),
        "this year": Span.of_years(today.year, today.year),
        "last year": Span.of_years(today.year - 1, today.year - 1),
    }.get(text)


def _open_ended(word: str, span: Span) -> Span:
    return {
        "before": Span(last=span.first - DAY),
        "until": Span(last=span.last),
        "since": Span(first=span.first),
        "after": Span(first=span.last + DAY),
    }[word]


def _joined(start: Period, end: Period) -> Period:
    """One range. An end without a year, as in "June to August 2019", takes it from the other."""
    if isinstance(start, Yearly):
        if isinstance(end, Yearly):
            return Yearly(start.first, end.last)
        start = start.latest_before(end.last + DAY)
    elif isinstance(end, Yearly):
        end = end.starting_in(start.first.year + (end.last < (start.first.month, start.first.day)))
    return Span(min(start.first, end.first), max(start.last, end.last))
