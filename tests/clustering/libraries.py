"""Small libraries for tests: made-up vectors with real chips."""

import io
from functools import cache

import numpy as np
from PIL import Image

from benchmarks.harness.samples import att_faces
from clustering import Faces
from clustering.calibration import normalise, shipped
from clustering.faces import load_models
from clustering.training import labelled


def jpeg(picture):
    buffer = io.BytesIO()
    Image.fromarray(picture).save(buffer, "JPEG")
    return buffer.getvalue()


BLANK = jpeg(np.full((112, 112, 3), 128, np.uint8))


@cache
def att():
    """The AT&T faces through the built-in models, which were not fitted on them."""
    return labelled.read(att_faces(), load_models("builtin", att_faces()))


def directions(count, seed=0):
    return normalise(np.random.default_rng(seed).standard_normal((count, 128), np.float32))


def around(centres, people, likeness=0.7, seed=1):
    """Points whose cosine is about `likeness` where they have the same centre."""
    noise = directions(len(people), seed)
    return normalise(likeness**0.5 * centres[people] + (1 - likeness) ** 0.5 * noise)


def faces_at(points, quality=None, chips=None):
    """Faces that land on `points` once they are embedded."""
    calibration = shipped("sface")
    vectors = (points @ np.linalg.inv(calibration.whitening) + calibration.mean).astype(np.float32)
    quality = np.ones(len(points), np.float32) if quality is None else np.float32(quality)
    return Faces(
        vectors, "sface", quality, lambda rows: [chips[r] if chips else BLANK for r in rows]
    )


def household(sizes, likeness=0.7):
    """The people and the points of a library with so many faces of each."""
    people = np.repeat(np.arange(len(sizes)), sizes)
    return people, around(directions(len(sizes)), people, likeness)


def sets_of(groups):
    return sorted(np.flatnonzero(groups == group).tolist() for group in set(groups) - {-1})
