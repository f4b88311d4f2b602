"""Dates as tags and file names spell them, and the local time of a UTC instant."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from .tags import Moment, Position

FIRST_PHOTOGRAPH = 1826
RELEASE_YEAR = 2027  # A machine with a flat battery wakes up years before this.
LAST_YEAR = 2099  # Later dates are noise. One that is merely ahead of the clock is worth a word.
# What an unset Unix or QuickTime clock reads.
ZERO_CLOCKS = (datetime(1970, 1, 1), datetime(1904, 1, 1))
MAX_OFFSET = 14 * 60

TAG_DATE = re.compile(
    r"(\d{4})(?:[-:/.]? ?(\d\d?)(?:[-:/.]? ?(\d\d?)"
    r"(?:[T :]+(\d\d?)[:.]? ?(\d\d?)(?:[:.]? ?(\d\d?))?(?:[.,]\d+)?)?)?)?"
    r"(?: ?(?P<half>[AP]M))?[ :]*(?:Z|UTC|(?P<offset>[+-][\d:]+))?",
    re.ASCII | re.IGNORECASE,
)
OFFSET = re.compile(r"([+-])(\d\d?):?([0-5]\d)?", re.ASCII)
NAME_DATE = re.compile(
    r"(?<![0-9])((?:18|19|20)\d\d)(?P<mark>[-_. ]?)(0[1-9]|1[0-2])(?P=mark)(\d\d)"
    # Between date and time: nothing, a mark, or a word such as "at", "um" or "à".
    r"(?:(?:[-_T ]{0,3}| [^\d]{1,6} )(\d\d|\d(?=\.))[-_.:h ]?(\d\d)[-_.:m ]?(\d\d)(?:\d{3})?"
    r"(?:\s?(?P<half>[AP]M)\b)?)?(?![0-9])",
    re.IGNORECASE,
)
# Facebook, WeChat and many Android apps name a file after the Unix time in milliseconds.
NAME_MILLISECONDS = re.compile(r"(?:FB_IMG_|mmexport|IMG_)?(1[2-9]\d{11})\b")
UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{24,}", re.IGNORECASE)


def parse_date(text: object, offset: object = None) -> Moment | None:
    """An EXIF, XMP or IPTC date, perhaps only a year or month. None if zeroed or impossible.

    A trailing Z gives no offset: programs append it to local times.
    """
    match = TAG_DATE.fullmatch(str(text).partition("\0")[0].strip())
    if not match or not (wall := _wall_time(match.groups()[:6], match["half"])):
        return None
    return Moment(wall, _parse_offset(match["offset"] or offset))


def date_in_name(name: str, position: Position | None) -> Moment | None:
    """The date that a phone, messenger or screenshot tool put into a file's name."""
    if match := NAME_MILLISECONDS.match(name):
        instant = from_timestamp(int(match[1]) // 1000)
        return local_time(instant, position) if instant else None
    for match in NAME_DATE.finditer(UUID.sub("", name)):
        year, _, month, day, *clock, half = match.groups()
        if wall := _wall_time((year, month, day, *clock), half):
            if name.startswith("PXL_"):  # Pixel phones name their files in UTC.
                return local_time(wall.replace(tzinfo=UTC), position)
            return Moment(wall)
        if wall := _wall_time((year, month, day, None, None, None), None):
            return Moment(wall)  # What looked like a time was a counter.
    return None


def from_timestamp(seconds: float) -> datetime | None:
    try:
        wall = ZERO_CLOCKS[0] + timedelta(seconds=int(seconds))
    except (ValueError, OverflowError):
        return None
    return wall.replace(tzinfo=UTC) if _is_real(wall) else None


def local_time(instant: datetime, position: Position | None) -> Moment:
    """The wall time where the photo was taken or, not knowing where, on this machine."""
    zone = None
    if position:
        from tzfpy import get_tz  # Its map takes memory, and few libraries need it.

        zone = ZoneInfo(get_tz(position.lon, position.lat) or "UTC")
    local = instant.astimezone(zone)
    wall = local.replace(tzinfo=None)
    return Moment(wall, (wall.replace(tzinfo=UTC) - instant) // timedelta(minutes=1))


def _wall_time(parts: tuple[str | None, ...], half: str | None) -> datetime | None:
    year, month, day, hour, minute, second = (int(part or 0) for part in parts)
    if half:
        hour = hour % 12 + (12 if half.upper() == "PM" else 0)
    if hour == 24:  # Some Android cameras count the first hour of the day so.
        hour = 0
    try:
        # IPTC writes an unknown month or day as 00.
        wall = datetime(year, month or 1, day or 1, hour, minute, second)
    except ValueError:
        return None
    return wall if _is_real(wall) else None


def is_possible(wall: datetime) -> bool:
    return FIRST_PHOTOGRAPH <= wall.year <= max(datetime.now().year, RELEASE_YEAR) + 1


def _is_real(wall: datetime) -> bool:
    return FIRST_PHOTOGRAPH <= wall.year <= LAST_YEAR and wall not in ZERO_CLOCKS


def _parse_offset(text: object) -> int | None:
    if not (match := OFFSET.match(str(text))):
        return None
    minutes = int(match[2]) * 60 + int(match[3] or 0)
    if minutes > MAX_OFFSET:
        return None
    return -minutes if match[1] == "-" else minutes
