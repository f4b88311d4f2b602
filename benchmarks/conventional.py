"""The conventional import, with Immich's rendition sizes and our models, and with no database."""

import hashlib
import io
import multiprocessing
import sys
from functools import cache, partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageOps

from clustering.faces.model_files import SFACE, YUNET
from photoapp.jobs.processes import cores

PREVIEW_SIDE, THUMBNAIL_SIDE, DETECTION_SIDE = 1440, 250, 640


@cache
def _models(folder: Path) -> tuple[Any, Any]:
    cv2.setNumThreads(1)
    detector = cv2.FaceDetectorYN.create(str(folder / YUNET.name), "", (320, 320), 0.7)
    return detector, cv2.FaceRecognizerSF.create(str(folder / SFACE.name), "")


def _with_short_side(image: Image.Image, side: int) -> Image.Image:
    scale = side / min(image.size)
    size = round(image.width * scale), round(image.height * scale)
    return image.resize(size, Image.Resampling.LANCZOS)


def import_photo(models: Path, output: Path, path: Path) -> int:
    """Returns the number of faces."""
    data = path.read_bytes()
    name = hashlib.sha1(data).hexdigest()
    image = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGB")
    preview = _with_short_side(image, PREVIEW_SIDE)
    preview.save(output / f"{name}.jpg", quality=80)
    _with_short_side(preview, THUMBNAIL_SIDE).save(output / f"{name}.webp")

    detector, recogniser = _models(models)
    pixels = np.asarray(cv2.imread(str(output / f"{name}.jpg")))
    scale = DETECTION_SIDE / max(pixels.shape)
    small = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    detector.setInputSize(small.shape[1::-1])
    _, faces = detector.detect(small)
    found = [] if faces is None else faces / scale
    return len([recogniser.feature(recogniser.alignCrop(pixels, face)) for face in found])


if __name__ == "__main__":
    photos, models, output = map(Path, sys.argv[1:])
    with multiprocessing.get_context("spawn").Pool(cores()) as pool:
        print(sum(pool.imap_unordered(partial(import_photo, models, output), photos.iterdir())))
