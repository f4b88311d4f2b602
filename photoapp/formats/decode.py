"""From a file's bytes to upright sRGB pixels, doing as little work as the wanted size allows."""

import math
import re
from dataclasses import dataclass

from PIL import Image

from photoapp.base.errors import Unreadable

from .colour import to_eight_bits, to_srgb
from .geometry import swaps_sides
from .pictures import DAMAGE, check_size, damaged, open_picture, remaining_orientation
from .raw import holds_raw, open_raw

TRANSPOSITIONS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
JPEG_START, JPEG_END = b"\xff\xd8", b"\xff\xd9"
# Among the pixels only restart markers belong; a progressive file also has tables and new scans.
STRAY_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
STRAY_IN_PROGRESSIVE = re.compile(rb"\xff[^\x00\xd0-\xd7\xff\xc4\xda\xdd]")


@dataclass(frozen=True)
class Decoded:
    image: Image.Image  # Upright, 8-bit sRGB, reduced.
    width: int  # Upright, at full size.
    height: int
    is_whole: bool  # Or else it was mended, and part of it may be grey.


def decode(data: bytes, *, long_side: int) -> Decoded:
    """The picture, or its first frame, with a long side from `long_side` to about twice that.

    Small pictures are never enlarged, and a panorama keeps a short side of half `long_side`.
    """
    try:
        if holds_raw(data):
            picture, size, orientation = open_raw(data, long_side)
        else:
            picture = open_picture(data)
            size, orientation = picture.size, remaining_orientation(picture, data)
        try:
            image, is_whole = _reduced(picture, long_side), True
        except OSError:
            if not data.startswith(JPEG_START):
                raise
            image, is_whole = _reduced(open_picture(_mended(data)), long_side), False
    except DAMAGE as error:
        raise damaged(error) from error
    except MemoryError:
        raise Unreadable("There is not enough memory to open this picture.") from None
    width, height = size[::-1] if swaps_sides(orientation) else size
    return Decoded(turn(image, orientation), width, height, is_whole)


def turn(image: Image.Image, orientation: int) -> Image.Image:
    return image if orientation == 1 else image.transpose(TRANSPOSITIONS[orientation])


def _reduced(picture: Image.Image, long_side: int) -> Image.Image:
    check_size(*picture.size)
    scale = min(1, long_side / min(max(picture.size), 2 * min(picture.size)))
    width, height = (math.ceil(side * scale - 1e-6) for side in picture.size)
    profile = picture.info.get("icc_profile")
    picture.draft(None, (width, height))
    picture.load()
    image = to_eight_bits(picture)
    if (factor := min(image.width // width, image.height // height)) > 1:
        image = image.reduce(factor)
    return to_srgb(image, profile)


def _mended(jpeg: bytes) -> bytes:
    """Rid of stray markers and given an end, a JPEG decodes with only the damaged part lost."""
    picture = open_picture(jpeg)
    assert picture.fp
    pixels = picture.fp.tell()
    stray = STRAY_IN_PROGRESSIVE if picture.info.get("progressive") else STRAY_MARKER
    return jpeg[:pixels] + stray.sub(b"\xff\x00", jpeg[pixels:]) + JPEG_END
