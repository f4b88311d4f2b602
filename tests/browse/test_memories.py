from datetime import date, datetime

from photoapp.browse.memories import memories, on_this_day
from photoapp.library.models import Photo
from tests.making import make_photo


def test_each_earlier_year_gives_one_memory(library):
    for moment in ("2018-06-14", "2018-06-14 23:59:59", "2020-06-14", "2020-06-15", "2021-06-14"):
        make_photo(taken=datetime.fromisoformat(moment))
    today = date(2021, 6, 14)
    assert on_this_day(Photo.objects.all(), today).count() == 3
    assert [memory.years_ago for memory in memories(Photo.objects.all(), today)] == [1, 3]


def test_a_leap_day_is_remembered_once_a_year(library):
    make_photo(taken=datetime(2020, 2, 29))
    days = [date(2023, 2, 28), date(2023, 3, 1), date(2024, 2, 28), date(2024, 2, 29)]
    assert [on_this_day(Photo.objects.all(), day).count() for day in days] == [1, 0, 0, 1]
