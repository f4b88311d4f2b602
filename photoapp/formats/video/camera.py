"""When and where a video was taken, as cameras and phones write it."""

import re
from datetime import UTC
from itertools import islice

from .. import text
from ..dates import parse_date
from ..tags import Moment, Position, Tags, position
from .footage import Footage

APPLE = "com.apple.quicktime."
ISO_6709 = re.compile(r"([+-]\d+(?:\.\d*)?)([+-]\d+(?:\.\d*)?)")
# AVCHD keeps the clock in the H.264 stream: five-byte records follow this mark and their count.
AVCHD_MARK = bytes.fromhex("17ee8c60f84d11d98cd60800200c9a66") + b"MDPM"
AVCHD_DATE, AVCHD_TIME = 0x18, 0x19
FRAMES_BEFORE_KEY = 3


def read_tags(footage: Footage) -> Tags:
    said = {key.lower(): value for key, value in footage.container.metadata.items()}
    created = parse_date(said.get("creation_time"))
    # AVI and DV cameras write what their clock shows; the other formats ask for UTC.
    is_local = footage.container.format.name in ("avi", "dv")
    dated = parse_date(said.get("date"))
    # Editors put a bare year or day in `date`, so it outranks the container only with an offset.
    exact = dated if dated and dated.utc_offset is not None else None
    return Tags(
        "video",
        taken=parse_date(said.get(APPLE + "creationdate"))
        or _avchd_time(footage)
        or exact
        or (created if is_local else None),
        instant=created.wall.replace(tzinfo=UTC) if created and not is_local else None,
        saved=dated,
        position=_position(said.get(APPLE + "location.iso6709") or said.get("location", "")),
        caption=text.caption(said.get(APPLE + "description", ""), said.get("description", "")),
    )


def live_photo_id(footage: Footage) -> str:
    """What an iPhone writes into both halves of a Live Photo."""
    return footage.container.metadata.get(APPLE + "content.identifier", "")


def _position(spelled: str) -> Position | None:
    match = ISO_6709.match(spelled)
    return position(float(match[1]), float(match[2])) if match else None


def _avchd_time(footage: Footage) -> Moment | None:
    if footage.container.format.name != "mpegts":
        return None
    # The clock comes with the key frame, which a few others may precede on the screen.
    opening = islice(footage.frames(), FRAMES_BEFORE_KEY + 1)
    messages = (bytes(data) for _, frame in opening for data in frame.side_data[:])
    records = {
        message[at]: message[at + 1 : at + 5]
        for message in messages
        if message.startswith(AVCHD_MARK)
        for at in range(len(AVCHD_MARK) + 1, len(message) - 4, 5)
    }
    if AVCHD_DATE not in records or AVCHD_TIME not in records:
        return None
    zone, *digits = records[AVCHD_DATE] + records[AVCHD_TIME]
    # The zone's low six bits are its sign, its hours and a half hour.
    offset = f"{'-' if zone & 0x20 else '+'}{zone >> 1 & 0xF:02}:{30 * (zone & 1):02}"
    spelled = "{:02x}{:02x}:{:02x}:{:02x} {:02x}:{:02x}:{:02x}".format(*digits)
    return parse_date(spelled, offset)
