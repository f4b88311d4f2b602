from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from photoapp.base.errors import Refusal
from photoapp.search.dates import read_date
from photoapp.search.periods import Span

TODAY = date(2024, 3, 13)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2019", "2019"),
        ("june 2019", "June 2019"),
        ("2019-06", "June 2019"),
        ("6/2019", "June 2019"),
        ("sept. 2019", "September 2019"),
        ("14th of june 2019", "14 June 2019"),
        ("june 14th 2019", "14 June 2019"),
        ("14.6.19", "14 June 2019"),
        ("6/14/98", "14 June 1998"),
        ("3.4.2019", "3 April 2019"),
        ("3/4/2019", "3 April 2019 or 4 March 2019"),
        ("june", "June of any year"),
        ("june 14", "14 June of any year"),
        ("29 february", "29 February of any year"),
        ("1990s", "1990 to 1999"),
        ("'80s", "1980 to 1989"),
        ("2015-2019", "2015 to 2019"),
        ("between 2019 and 2015", "2015 to 2019"),
        ("june to august 2019", "June 2019 to August 2019"),
        ("november-february 2020", "November 2019 to February 2020"),
        ("december 2019 to january", "December 2019 to January 2020"),
        ("before 2000", "Until 1999"),
        ("after june 2019", "Since July 2019"),
        ("yesterday", "12 March 2024"),
        ("last week", "4 March 2024 to 10 March 2024"),
        ("last month", "February 2024"),
        ("last march", "March 2023"),
        ("last winter", "December 2023 to February 2024"),
        ("last christmas", "24 December 2023 to 26 December 2023"),
        ("sat 14 jun 2019", "14 June 2019"),
        ("friday june 14", "14 June of any year"),
        ("june '98", "June 1998"),
        ("5 years ago", "2019"),
        ("a year ago", "2023"),
        ("sun", ""),
        ("2048", ""),
        ("1234", ""),
        ("maybe", ""),
    ],
)
def test_spellings(typed, meant):
    assert " or ".join(map(str, read_date(typed, TODAY))) == meant


@pytest.mark.parametrize("typed", ["31 february 2019", "29 feb 2019", "13/13/2019", "0 may"])
def test_a_day_that_never_was_is_named(typed):
    with pytest.raises(Refusal, match=typed):
        read_date(typed, TODAY)


@settings(derandomize=True, deadline=None)
@given(
    st.dates(date(1850, 1, 1), TODAY),
    st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d %B %Y", "%b %d %Y"]),
)
def test_any_day_is_found_as_it_is_written(day, style):
    assert Span(day, day) in read_date(day.strftime(style).lower(), TODAY)
