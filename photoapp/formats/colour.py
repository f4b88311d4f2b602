"""From any colour mode, depth and profile to plain 8-bit sRGB."""

from functools import lru_cache
from io import BytesIO

import numpy as np
from PIL import Image, ImageCms

SRGB = ImageCms.createProfile("sRGB")
# Greys and saturated colours: a profile that leaves these alone is sRGB under some name.
PROBE = np.array(
    [[(40, 40, 40), (128, 128, 128), (200, 80, 60), (70, 190, 90), (60, 90, 210)]], np.uint8
)


def to_eight_bits(image: Image.Image) -> Image.Image:
    """The image in a mode that Pillow can shrink, with transparent parts white."""
    if image.mode.startswith("I"):
        # convert() would clip at 255 where these need scaling.
        return Image.fromarray((np.asarray(image).clip(0, 65535) >> 8).astype(np.uint8))
    if image.mode == "F":
        return image.point(lambda value: value * 255).convert("L")
    if image.has_transparency_data:
        layer = image.convert("RGBA")
        paper = Image.new("RGB", image.size, "white")
        paper.paste(layer, mask=layer)
        return paper
    if image.mode == "1":
        return image.convert("L")
    return image if image.mode in ("L", "RGB", "CMYK") else image.convert("RGB")


def to_srgb(image: Image.Image, profile: object) -> Image.Image:
    if isinstance(profile, bytes) and (transform := _transform(profile, image.mode)):
        return transform.apply(image)
    return image if image.mode == "RGB" else image.convert("RGB")


@lru_cache(maxsize=16)
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None where the profile changes nothing, is damaged or does not fit the pixels."""
    try:
        transform = ImageCms.buildTransform(BytesIO(profile), SRGB, mode, "RGB")
    except ImageCms.PyCMSError:
        return None
    if mode == "RGB":
        change = np.asarray(transform.apply(Image.fromarray(PROBE))).astype(int) - PROBE
        if np.abs(change).max() <= 2:
            return None
    return transform
