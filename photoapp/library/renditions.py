"""The JPEGs that pages show. They are a cache: any that is absent is made from the original."""

import uuid
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from PIL import Image

from photoapp.formats.decode import JPEG_END, JPEG_START, decode, turn
from photoapp.formats.geometry import CLOCKWISE
from photoapp.library.models import Photo
from photoapp.library.originals import present_file, read_original

WORKING_SIDE = 1400
"""The least long side at which faces are found and cropped."""
PREVIEW_SIDE = 2048
THUMBNAIL_BOUNDS = (1080, 360)
JPEG_QUALITY = 82
ZEROED_SECTOR = bytes(512)

Maker = Callable[[Image.Image], Image.Image]


def _folder(version: str) -> Path:
    return settings.HOME / "renditions" / version[:2]


def rendition_path(photo: Photo, name: str) -> Path:
    return _folder(photo.version) / f"{photo.version}-{name}.jpg"


def save_rendition(photo: Photo, name: str, image: Image.Image) -> None:
    path = rendition_path(photo, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{uuid.uuid4().hex}.partial")
    image.save(partial, "JPEG", quality=JPEG_QUALITY, comment=b"")
    partial.replace(path)


def rendition(
    photo: Photo, name: str, make: Maker, long_side: int = WORKING_SIDE, *, at: float | None = None
) -> Path:
    """Of a video, it is made from the frame `at` some second, or else from the poster."""
    path = rendition_path(photo, name)
    if not is_sound(path):
        save_rendition(photo, name, make(open_original(photo, long_side, at=at)))
    return path


def is_sound(path: Path) -> bool:
    """Renditions are not flushed, so a power cut can leave one empty, short or partly zeros."""
    try:
        jpeg = path.read_bytes()
    except FileNotFoundError:
        return False
    return jpeg.startswith(JPEG_START) and jpeg.endswith(JPEG_END) and ZEROED_SECTOR not in jpeg


def open_original(
    photo: Photo, long_side: int = WORKING_SIDE, *, at: float | None = None
) -> Image.Image:
    if photo.kind == "video":
        # Imported here to keep FFmpeg out of processes that never open a video.
        from photoapp.formats.video.reading import read_still

        return read_still(present_file(photo).path, photo.stereo, at)
    data = read_original(present_file(photo))
    return turn(decode(data, long_side=long_side).image, CLOCKWISE[photo.turns])


def discard_renditions(version: str) -> None:
    for path in _folder(version).glob(f"{version}-*"):
        path.unlink(missing_ok=True)


def shrink(image: Image.Image, bounds: tuple[int, int]) -> Image.Image:
    """Hamming's filter is as sharp as the bicubic one when reducing, at half the cost."""
    scale = min(bounds[0] / image.width, bounds[1] / image.height, 1)
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    return image.resize(size, Image.Resampling.HAMMING, reducing_gap=1.2)


def make_thumbnail(image: Image.Image) -> Image.Image:
    return shrink(image, THUMBNAIL_BOUNDS)


def thumbnail(photo: Photo) -> Path:
    return rendition(photo, "thumbnail", make_thumbnail)


def preview(photo: Photo) -> Path:
    bounds = (PREVIEW_SIDE, PREVIEW_SIDE)
    # Decoders reduce by halves, so asking for the whole side would often decode every pixel.
    return rendition(photo, "preview", lambda image: shrink(image, bounds), PREVIEW_SIDE * 3 // 4)


def frame(video: Photo, seconds: float) -> Path:
    return rendition(video, f"frame-{seconds:.3f}", lambda image: image, at=seconds)
