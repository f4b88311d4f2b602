from datetime import datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from photoapp.formats.dates import date_in_name, parse_date
from photoapp.formats.tags import Moment, Position

PARIS = Position(48.86, 2.29)


@pytest.mark.parametrize(
    ("text", "wall", "offset"),
    [
        ("2008:05:30 15:56:01\0junk", "2008-05-30 15:56:01", None),
        ("2008/05/30 15.56.01", "2008-05-30 15:56:01", None),
        ("2008: 5: 3  5: 6: 1", "2008-05-03 05:06:01", None),
        ("2008:05:30 03:56:01 PM", "2008-05-30 15:56:01", None),
        ("2008:05:30 24:10:00", "2008-05-30 00:10:00", None),
        ("2008:05:30   :  :  ", "2008-05-30", None),
        ("2008-05-30T15:56:01.25-03:30", "2008-05-30 15:56:01", -210),
        ("2008-05-30T15:56+00:00", "2008-05-30 15:56", 0),
        ("2008-05-30T15:56:01+99:00", "2008-05-30 15:56:01", None),
        ("2008-05-30T15:56:01Z", "2008-05-30 15:56:01", None),
        ("20080530T155601+0200", "2008-05-30 15:56:01", 120),
        ("1923-07", "1923-07-01", None),
        ("19230000", "1923-01-01", None),
        ("1899", "1899-01-01", None),
    ],
)
def test_dates_in_tags(text, wall, offset):
    assert parse_date(text) == Moment(datetime.fromisoformat(wall), offset)


@pytest.mark.parametrize(
    "text",
    [
        *(None, "", "    :  :     :  :  ", "0000:00:00 00:00:00", "1970:01:01 00:00:00"),
        *("1904:01:01 00:00:00", "2019:02:30 10:00:00", "2165:01:02 10:00:00", "01/02/2024"),
    ],
)
def test_zeroed_impossible_and_ambiguous_dates_are_skipped(text):
    assert parse_date(text) is None


@settings(derandomize=True)
@given(st.datetimes(datetime(1830, 1, 2), datetime(2025, 1, 1)), st.integers(-840, 840))
def test_any_real_time_survives_iso_8601(wall, offset):
    wall = wall.replace(second=30, microsecond=0)
    text = wall.replace(tzinfo=timezone(timedelta(minutes=offset))).isoformat()
    assert parse_date(text) == Moment(wall, offset)


@pytest.mark.parametrize(
    ("name", "wall"),
    [
        ("IMG-20190521-WA0012.jpg", "2019-05-21"),
        ("WhatsApp Image 2019-05-21 at 9.45.52 PM (1).jpeg", "2019-05-21 21:45:52"),
        ("Screenshot 2019-05-21 at 12.45.52\u202fAM.png", "2019-05-21 00:45:52"),
        ("Bildschirmfoto 2019-05-21 um 10.45.52.png", "2019-05-21 10:45:52"),
        ("Screenshot from 2019-05-21 10-45-52.png", "2019-05-21 10:45:52"),
        ("Screenshot_20190521-104552_Chrome.jpg", "2019-05-21 10:45:52"),
        ("Screenshot_2019-05-21-10-45-52-123_com.app.jpg", "2019-05-21 10:45:52"),
        (
            "Screenshot_2019-05-21-10-45-52-12_e307a3f9df9f380ebaf106e1dc9.jpg",
            "2019-05-21 10:45:52",
        ),
        ("IMG_20190521_104552_HDR.jpg", "2019-05-21 10:45:52"),
        ("IMG20190521104552.jpg", "2019-05-21 10:45:52"),
        ("signal-2019-05-21-104552_002.jpeg", "2019-05-21 10:45:52"),
        ("WP_20190521_10_45_52_Pro.jpg", "2019-05-21 10:45:52"),
        ("00000IMG_00000_BURST20190521104552123_COVER.jpg", "2019-05-21 10:45:52"),
        ("1954-08-14 wedding.tif", "1954-08-14"),
        ("20190521_998877.jpg", "2019-05-21"),
        ("PXL_20231006_063000139.MP.jpg", "2023-10-06 08:30:00"),
        ("FB_IMG_1696573800000.jpg", "2023-10-06 08:30:00"),
    ],
)
def test_dates_in_file_names(name, wall):
    assert date_in_name(name, PARIS).wall == datetime.fromisoformat(wall)


@pytest.mark.parametrize(
    "name",
    [
        *("IMG_2019.jpg", "DSC20191345.jpg", "scan 20190000.jpg", "9920190521.jpg"),
        *("20190521-7c1e-4b7a-9d55-0a1b2c3d4e5f.jpg", "1234567890123_10152_n.jpg"),
    ],
)
def test_other_numbers_in_file_names_are_no_dates(name):
    assert date_in_name(name, None) is None
