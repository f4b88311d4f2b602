"""What a photo's file may hold besides its picture: a second view, or a few seconds of video."""

import re
import struct
from contextlib import suppress

from .pictures import DAMAGE, open_picture

JPEG_HEADER = 1 << 18
MP_ENTRIES = 0xB002
DISPARITY = "Multi-Frame Image: (Disparity)"

APPLE_NOTE = b"Apple iOS\0\0\x01MM"
CONTENT_IDENTIFIER = 0x11
# Apple's IMG_E0100 or ABCDE0100, and what Google's and others' exports add to a name.
EDITED_NAME = re.compile(r"^(IMG_|[A-Z]{4})E\d{4}|[-_ (]edited", re.IGNORECASE)

# A file type box of a plausible length, naming a kind of video.
VIDEO_START = re.compile(rb"ftyp(?<=\0\0\0[\x10-\x40]ftyp)(?:mp4[12]|iso[m2-9]|qt  )")


def other_view(data: bytes) -> bytes | None:
    """A stereo MPO's second JPEG. The same container also holds previews and gain maps."""
    if not data.startswith(b"\xff\xd8") or b"MPF\0" not in data[:JPEG_HEADER]:
        return None
    with suppress(*DAMAGE):
        picture = open_picture(data)
        entries = getattr(picture, "mpinfo", {}).get(MP_ENTRIES, [])
        for index, entry in enumerate(entries):
            if index and entry["Attribute"]["MPType"] == DISPARITY:
                picture.seek(index)
                return data[picture.tile[0].offset :]
    return None


def motion_offset(data: bytes) -> int | None:
    """Where a motion photo's video begins.

    Google and Samsung state it in three ways, and editors keep the claim when they drop the video,
    so the video itself is looked for.
    """
    match = VIDEO_START.search(data, 8)
    return match.start() - 4 if match and data.find(b"moov", match.end()) > 0 else None


def live_photo_id(data: bytes) -> str:
    """What an iPhone writes into both halves of a Live Photo, here from the maker note."""
    # A JPEG has its tags in front, and most of the time would go on searching its pixels.
    end = JPEG_HEADER if data.startswith(b"\xff\xd8") else len(data)
    if (note := data.find(APPLE_NOTE, 0, end)) < 0:
        return ""
    directory = note + len(APPLE_NOTE)
    with suppress(*DAMAGE):
        for index in range(struct.unpack_from(">H", data, directory)[0]):
            tag, _, length, offset = struct.unpack_from(">HHII", data, directory + 2 + 12 * index)
            if tag == CONTENT_IDENTIFIER:
                return data[note + offset : note + offset + min(length, 36)].decode("ascii")
    return ""


def is_edited(name: str) -> bool:
    """Whether a file is named as the edited version of a shot."""
    return bool(EDITED_NAME.search(name))
