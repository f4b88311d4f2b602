"""How a video's stored frames become the picture that is shown."""

import struct
from dataclasses import dataclass

import av

from ..geometry import SIDES, STACKED, swaps_sides
from .footage import Footage

# FFmpeg's AVStereo3DType, and Matroska's StereoMode.
PACKINGS = {1: SIDES, 2: STACKED}
MODES = {"left_right": SIDES, "right_left": SIDES, "top_bottom": STACKED, "bottom_top": STACKED}
TELEVISION = (1.3, 1.9)
"""A stereo frame as wide as an ordinary one holds views that were squeezed to fit."""

# From the signs of a display matrix's a, b, c and d to the EXIF orientation.
ORIENTATIONS = {
    (-1, 0, 0, 1): 2,
    (-1, 0, 0, -1): 3,
    (1, 0, 0, -1): 4,
    (0, 1, 1, 0): 5,
    (0, 1, -1, 0): 6,
    (0, -1, -1, 0): 7,
    (0, -1, 1, 0): 8,
}


@dataclass(frozen=True)
class Shape:
    width: int  # Of one view, upright, in square pixels.
    height: int
    orientation: int
    stereo: str


def shape_of(footage: Footage, stereo: str) -> Shape:
    first = footage.first
    orientation = _orientation(first)
    width = first.width * float(footage.stream.sample_aspect_ratio or 1)
    height = float(first.height)
    if swaps_sides(orientation):
        width, height = height, width
    if stereo and not TELEVISION[0] <= width / height <= TELEVISION[1]:
        width, height = (width / 2, height) if stereo == SIDES else (width, height / 2)
    return Shape(max(round(width), 1), max(round(height), 1), orientation, stereo)


def declared_stereo(footage: Footage) -> str:
    """What the container or the stream itself says. Empty for an ordinary video."""
    if packing := footage.first.side_data.get("STEREO3D"):
        return PACKINGS.get(struct.unpack_from("i", bytes(packing))[0], "")
    return MODES.get(footage.stream.metadata.get("stereo_mode", ""), "")


def _orientation(frame: av.VideoFrame) -> int:
    if not (matrix := frame.side_data.get("DISPLAYMATRIX")):
        return 1
    a, b, _, c, d = struct.unpack_from("5i", bytes(matrix))
    largest = max(abs(a), abs(b), abs(c), abs(d), 1)
    signs = round(a / largest), round(b / largest), round(c / largest), round(d / largest)
    return ORIENTATIONS.get(signs, 1)
