"""The square crop of a face that pages show."""

from pathlib import Path

from PIL import Image

from photoapp.library.models import Photo
from photoapp.library.renditions import rendition, save_rendition
from photoapp.people.models.faces import Box, Face

SIDE = 288
MARGIN = 1.6
"""The crop's side, in face sizes: enough to show hair and chin."""


def portrait(face: Face) -> Path:
    return rendition(face.photo, _name(face.box), lambda image: _crop(image, face.box))


def save_portrait(photo: Photo, image: Image.Image, box: Box) -> None:
    save_rendition(photo, _name(box), _crop(image, box))


def _name(box: Box) -> str:
    return "face-" + "-".join(f"{edge * 1000:.0f}" for edge in box)


def _crop(image: Image.Image, box: Box) -> Image.Image:
    x, y, w, h = box
    side = max(round(min(MARGIN * max(w * image.width, h * image.height), *image.size)), 1)
    left = round(min(max((x + w / 2) * image.width - side / 2, 0), image.width - side))
    top = round(min(max((y + h / 2) * image.height - side / 2, 0), image.height - side))
    crop = image.crop((left, top, left + side, top + side))
    crop.thumbnail((SIDE, SIDE), reducing_gap=1.5)
    return crop
