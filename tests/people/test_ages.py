from datetime import date, datetime, timedelta

import pytest

from photoapp.library.models import Photo
from photoapp.people import ages
from photoapp.people.ages import Birth, age_in, age_on
from photoapp.people.models import Person


@pytest.mark.parametrize(
    ("day", "age"),
    [
        (date(2020, 2, 28), ""),
        (date(2020, 2, 29), "Newborn"),
        (date(2020, 3, 1), "1 day"),
        (date(2020, 3, 21), "3 weeks"),
        (date(2021, 8, 29), "18 months"),
        (date(2024, 2, 28), "3 years"),
        (date(2024, 2, 29), "4 years"),
    ],
)
def test_age(day, age):
    assert age_on(day, born=date(2020, 2, 29)) == age


@pytest.mark.parametrize("born", [date(2020, 2, 29), date(2019, 12, 31), date(2019, 6, 1)])
@pytest.mark.parametrize(
    ("months", "age"), [(4, "4 months"), (14, "14 months"), (36, "3 years"), (48, "4 years")]
)
def test_an_age_is_searched_for_from_the_day_on_which_it_is_first_shown(born, months, age):
    day = Birth(born).turns(months)

    assert age_on(day, born) == age != age_on(day - timedelta(days=1), born)


def test_a_files_time_tells_no_age():
    lena, day = Person(born=date(2015, 1, 1)), datetime(2020, 6, 1)

    assert age_in(Photo(taken=day, taken_source="filename"), lena) == "5 years"
    assert age_in(Photo(taken=day, taken_source="file"), lena) == ""


def test_a_guessed_birth_gives_ages_that_read_as_guesses(monkeypatch):
    monkeypatch.setattr(ages, "birth_of", lambda person: Birth(date(2015, 1, 1), is_guess=True))

    shown = [age_in(Photo(taken=datetime(year, 6, 1)), Person()) for year in (2014, 2015, 2020)]

    assert shown == ["", "A baby?", "About 5 years"]
