"""The stored crops of faces."""

import io

import numpy as np
from PIL import Image

from clustering.types import Picture

SIZE = 112


def decode(chip: bytes) -> Picture:
    """An empty chip, of a face deleted meanwhile, is a blank picture."""
    if not chip:
        return np.zeros((SIZE, SIZE, 3), np.uint8)
    with Image.open(io.BytesIO(chip)) as image:
        return np.asarray(image.convert("RGB").resize((SIZE, SIZE)))
