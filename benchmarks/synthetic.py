"""Made-up family libraries of any size. Nothing here is a real face.

The overlap follows what SFace gives after whitening: about 0.7 between photos of an adult, 0.45
across a childhood, 0.03 ± 0.1 between strangers. Relatives are assumed to reach 0.15.
"""

import io

import numpy as np
from PIL import Image

from clustering import Constraints, Faces
from clustering.calibration import normalise, shipped
from clustering.types import Floats, Ints

FAMILY, FAMILY_SHARE, STRANGER_SHARE = 6, 0.5, 0.15
AGES = 4  # A family member's looks drift through this many unrelated directions.


def library(size: int, seed: int = 0) -> tuple[Faces, Constraints, Ints]:
    """A family with half the faces, ever rarer friends, and strangers seen once; some in bursts."""
    random = np.random.default_rng(seed)

    def directions(count: int) -> Floats:
        return normalise(random.standard_normal((count, 128), np.float32))

    copies = np.where(random.random(size) < 0.05, random.integers(2, 16, size), 1)
    shot = np.repeat(np.arange(size), copies)[:size]
    shots, friends = shot[-1] + 1, max(1, size // 60)
    shares = 1 / np.arange(10, friends + 10)
    kind = random.random(shots)
    people = np.select(
        [kind < FAMILY_SHARE, kind > 1 - STRANGER_SHARE],
        [random.integers(FAMILY, size=shots), FAMILY + friends + np.arange(shots)],
        FAMILY + random.choice(friends, shots, p=shares / shares.sum()),
    )
    people = np.unique(people, return_inverse=True)[1]

    count = people.max() + 1
    identities = 0.9 * directions(count) + 0.44 * directions(8)[random.integers(8, size=count)]
    identities[:FAMILY] = 0.82 * identities[:FAMILY] + 0.57 * directions(1)
    points = identities[people]
    family = np.flatnonzero(people < FAMILY)
    age = random.uniform(0, AGES - 1, len(family))
    nearness = normalise(np.exp(-((age[:, None] - np.arange(AGES)) ** 2)).astype(np.float32))
    for member in range(FAMILY):
        own = people[family] == member
        points[family[own]] = 0.7 * points[family[own]] + 0.7 * nearness[own] @ directions(AGES)
    points += directions(shots) * random.uniform(0.45, 1.0, (shots, 1)).astype(np.float32)
    points = normalise(points)[shot]
    for part in np.array_split(points, 16):
        part += 0.3 * directions(len(part))

    calibration = shipped("sface")
    vectors = normalise(points) @ np.linalg.inv(calibration.whitening)
    vectors += calibration.mean
    faces = Faces(vectors, "sface", np.ones(size, np.float32), lambda rows: list(map(_chip, rows)))
    truth = people[shot]
    pairs = random.permutation(size)[: size // 4 * 2].reshape(-1, 2)
    photos = pairs[truth[pairs[:, 0]] != truth[pairs[:, 1]]].tolist()
    return faces, Constraints(presumed_different=photos), truth


def _chip(row: int) -> bytes:
    """Blurred noise: it says nothing, but costs as much to compare as a face."""
    pixels = np.random.default_rng(row).integers(0, 256, (20, 20, 3), np.uint8)
    buffer = io.BytesIO()
    Image.fromarray(pixels).resize((112, 112)).save(buffer, "JPEG")
    return buffer.getvalue()
