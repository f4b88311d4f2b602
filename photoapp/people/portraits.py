"""The square crop of a face that pages show."""

from pathlib import Path

from PIL import Image

from photoapp.library.models import Photo
from photoapp.library.renditions import rendition, save_rendition, shrink

SIDE = 288
MARGIN = 1.6
"""The crop's side, in face sizes: enough to show hair and chin."""


def portrait(photo: Photo, box: tuple[float, ...], seconds: float | None) -> Path:
    return rendition(photo, name_of(box, seconds), lambda image: crop(image, box), at=seconds)


def save_portrait(photo: Photo, image: Image.Image, box: tuple[float, ...]) -> None:
    save_rendition(photo, name_of(box), crop(image, box))


def name_of(box: tuple[float, ...], seconds: float | None = None) -> str:
    numbers = box if seconds is None else (*box, seconds)
    return "face-" + "-".join(f"{number * 1000:.0f}" for number in numbers)


def crop(image: Image.Image, box: tuple[float, ...]) -> Image.Image:
    x, y, w, h = box
    side = max(round(min(MARGIN * max(w * image.width, h * image.height), *image.size)), 1)
    left = round(min(max((x + w / 2) * image.width - side / 2, 0), image.width - side))
    top = round(min(max((y + h / 2) * image.height - side / 2, 0), image.height - side))
    return shrink(image.crop((left, top, left + side, top + side)), (SIDE, SIDE))
