"""All that the import needs of a video, from its header and a frame or two."""

from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from ..metadata import Metadata, combine
from .camera import live_photo_id, read_tags
from .developing import Developer
from .encoding import LONG_SIDE, browser_type
from .footage import Footage, open_footage
from .shape import Shape, declared_stereo, shape_of

POSTER_SECONDS = 1
"""Many videos begin in the dark, or with the camera still being raised."""


@dataclass(frozen=True)
class Video:
    metadata: Metadata
    shape: Shape
    duration: float
    poster: Image.Image
    live_id: str
    browser_type: str


def read_video(path: Path, stereo: str | None = None) -> Video:
    """`stereo` overrules what the file says of itself."""
    with open_footage(path) as footage:
        shape = shape_of(footage, declared_stereo(footage) if stereo is None else stereo)
        return Video(
            metadata=combine(path, [read_tags(footage)], 1, []),
            shape=shape,
            duration=footage.duration(),
            poster=still(footage, shape),
            live_id=live_photo_id(footage),
            browser_type=browser_type(footage),
        )


def read_still(path: Path, stereo: str, seconds: float | None) -> Image.Image:
    with open_footage(path) as footage:
        return still(footage, shape_of(footage, stereo), seconds)


def still(footage: Footage, shape: Shape, seconds: float | None = None) -> Image.Image:
    """The picture at some time, or else the poster."""
    if seconds is None:
        seconds = POSTER_SECONDS if footage.duration() > 3 * POSTER_SECONDS else 0
    frame = footage.frame_at(seconds) if seconds else footage.first
    return Image.fromarray(Developer(shape, LONG_SIDE).views(frame)[0])
