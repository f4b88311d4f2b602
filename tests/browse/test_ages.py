from datetime import date

import pytest

from photoapp.browse.details import age_on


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
