"""Copies of faces under a hard lamp, which teach the fitted models what light does to a face."""

import cv2
import numpy as np

from clustering.faces import geometry
from clustering.faces.geometry import CHIP_SIZE
from clustering.types import Floats, Picture

Y, X = np.mgrid[-1 : 1 : CHIP_SIZE * 1j, -1 : 1 : CHIP_SIZE * 1j].astype(np.float32)
"""Lengths are in half chips, from the centre."""
PIXEL = 2 / CHIP_SIZE
BUMPS = [
    # x (and its mirror image), y, width, height and how far it stands out.
    (0.0, 0.17, 0.13, 0.13, 0.19),  # The tip of the nose
    (0.0, -0.06, 0.09, 0.22, 0.12),  # Its bridge
    (0.34, -0.22, 0.22, 0.14, -0.11),  # Eye sockets
    (0.3, -0.42, 0.3, 0.1, 0.03),  # Brows
    (0.42, 0.14, 0.22, 0.2, 0.05),  # Cheeks
    (0.0, 0.53, 0.3, 0.13, 0.06),  # Mouth
    (0.0, 0.9, 0.3, 0.15, 0.08),  # Chin
]


def relit(chip: Picture, random: np.random.Generator) -> Picture:
    """The chip in grey, with a random head, lamp, wall, camera and framing."""
    depth = _head(random)
    azimuth = np.radians(random.uniform(0, 100))
    shading = _shading(depth, azimuth, np.radians(random.uniform(-25, 40)))
    grey = cv2.cvtColor(chip, cv2.COLOR_RGB2GRAY).astype(np.float32)
    flipped = random.random() < 0.5
    grey = grey[:, ::-1] if flipped else grey
    fill = np.exp(random.uniform(np.log(0.004), np.log(0.5)))
    lit = grey * (shading + fill) ** random.uniform(0.45, 0.9)
    lit *= random.uniform(130, 320) / max(np.percentile(lit[depth > 0.3], 95), 1)
    if random.random() < 0.65:
        # The wall is often burnt out or black, and the head's shadow may fall on one side of it.
        bright, shaded = random.uniform(-100, 400), random.uniform(0, 1.5)
        wall = np.where(X > 0, bright * min(shaded, 1), bright).clip(0, 255)
        outside = cv2.GaussianBlur((depth <= 0).astype(np.float32), (0, 0), 1.5)
        lit += outside * (wall - lit)
    lit += random.normal(-random.uniform(0, 10), random.uniform(0.5, 4), lit.shape)
    lit = (lit[:, ::-1] if flipped else lit).clip(0, 255).astype(np.uint8)
    # The cascade frames a half-dark face less steadily.
    centre = CHIP_SIZE / 2 + random.normal(0, 2, 2)
    framing = geometry.centred(centre, np.exp(random.normal(0, 0.04)), 0, CHIP_SIZE)
    return geometry.warp(np.dstack([lit] * 3), framing, CHIP_SIZE, extend=True)


def _head(random: np.random.Generator) -> Floats:
    """The depth of an ellipsoid with bumps on it."""
    x, y = X - random.normal(0, 0.04), Y - random.normal(0, 0.03)
    inside = 1 - (x / random.uniform(0.75, 1.0)) ** 2 - ((y + 0.1) / random.uniform(1.15, 1.8)) ** 2
    depth = random.uniform(0.6, 0.95) * np.sqrt(inside.clip(0))
    for across, down, width, height, size in BUMPS:
        distance = ((abs(x) - across) / width) ** 2 + ((y - down) / height) ** 2
        depth += size * random.uniform(0.6, 1.4) * np.exp(-distance)
    return np.where(inside > 0, depth, 0).astype(np.float32)


def _shading(depth: Floats, azimuth: float, elevation: float) -> Floats:
    """Lambert's law for a lamp on the left, with shadows cast along the rows."""
    down, across = np.gradient(depth, PIXEL)
    level = np.cos(azimuth) + across * np.sin(azimuth)
    facing = level * np.cos(elevation) + down * np.sin(elevation)
    height = depth * np.sin(azimuth) + X * np.cos(azimuth)  # At right angles to the rays.
    hidden = ((np.maximum.accumulate(height, axis=1) - height) / 0.02).clip(0, 1)
    shading = facing.clip(0) / np.sqrt(1 + across**2 + down**2) * (1 - hidden)
    return np.asarray(cv2.GaussianBlur(shading.astype(np.float32), (0, 0), 1), np.float32)
