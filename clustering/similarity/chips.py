"""The stored crops of faces."""

import io

import numpy as np
from PIL import Image

from clustering.types import Picture

SIZE = 112


def decode(chip: bytes) -> Picture:
    with Image.open(io.BytesIO(chip)) as image:
        return np.asarray(image.convert("RGB").resize((SIZE, SIZE)))
