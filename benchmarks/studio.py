"""Light a portrait again with one hard lamp, in front of a wall that takes the head's shadow.

This shares no shape, shading or camera with `clustering.training.lighting`, so that a score on it
is not a score on the light that the projection was fitted to. Lengths are in eye distances, from
the point between the eyes: x to the right, y down and z towards the camera.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter, map_coordinates

from clustering.faces.geometry import Points
from clustering.types import Floats, Picture

ATT_MARKS = np.array([[28.0, 51], [63, 51], [46, 71]])
"""Where an AT&T portrait usually has its two eyes and the tip of its nose."""
BORDER = 40
WALL_DEPTH = -0.9

HEIGHTS = [-1.9, -1.6, -1.0, -0.35, 0.0, 0.5, 1.1, 1.55, 1.8, 1.95, 3.0]
HALF_WIDTHS = [0.3, 0.9, 1.25, 1.33, 1.33, 1.3, 1.15, 0.9, 0.8, 0.8, 1.0]
FRONTS = [0.2, 0.7, 1.1, 1.25, 1.15, 1.2, 1.25, 1.2, 0.95, 0.5, 0.4]


@dataclass(frozen=True)
class Lamp:
    azimuth: float
    """Degrees to the picture's right of the camera."""
    elevation: float = 0
    fill: float = 0.02
    """The room's light, as a share of the lamp's."""

    @property
    def direction(self) -> Points:
        turn, rise = np.radians([self.azimuth, self.elevation])
        return np.array([np.sin(turn) * np.cos(rise), -np.sin(rise), np.cos(turn) * np.cos(rise)])


def photograph(
    portrait: Picture, marks: Points, lamp: Lamp, wall: float, random: np.random.Generator
) -> Picture:
    """A grey picture. `marks` are the eyes and the nose's tip; `wall` is 0 if black, 1 if white."""
    grey = np.pad(cv2.cvtColor(portrait, cv2.COLOR_RGB2GRAY), BORDER, mode="edge") / 255
    left, right, nose = (marks + BORDER) @ [1, 1j]
    rows, columns = np.indices(grey.shape)
    unit = abs(right - left)
    place = (columns + 1j * rows - (left + right) / 2) / (right - left)
    head = _head(place.real, place.imag, (nose - (left + right) / 2) / (right - left))
    cover = gaussian_filter((head > 0).astype(float), 1)

    albedo = (grey / np.percentile(grey[abs(place - 0.5j) < 0.9], 90)) ** 2.2
    # Creases and hollows are darker in the original, which gives each face a relief of its own.
    relief = 0.12 * (gaussian_filter(grey, 0.04 * unit) - gaussian_filter(grey, 0.25 * unit))
    depth = unit * np.where(head > 0, gaussian_filter(head, 0.03 * unit) + relief, WALL_DEPTH)
    down, across = np.gradient(unit * (gaussian_filter(head, 0.03 * unit) + relief))
    normals = np.dstack([-across, -down, np.ones_like(down)])
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    halfway = lamp.direction + np.array([0, 0, 1])
    gloss = 0.2 * (normals @ halfway / np.linalg.norm(halfway)).clip(0) ** 24 * albedo.clip(0, 1)
    reached = _reached(depth, lamp.direction)
    skin = (albedo * (normals @ lamp.direction).clip(0) + gloss) * reached + lamp.fill * albedo
    backdrop = wall * (1.5 * reached + 0.1 + lamp.fill)
    return _camera(cover * skin + (1 - cover) * backdrop, random)


def _head(x: Floats, y: Floats, tip: complex) -> Floats:
    """Depth: rounded slices from crown to neck, with a wedge of a nose, sockets and lips."""
    slices = (1 - abs(x / np.interp(y, HEIGHTS, HALF_WIDTHS)) ** 2.4).clip(0) ** (1 / 2.2)
    skull = slices * np.interp(y, HEIGHTS, FRONTS, left=0)
    along = y / max(tip.imag, 0.35)
    ridge = np.interp(along, [-0.4, 0, 0.95, 1.1, 1.3], [0, 0.07, 0.36, 0.3, 0])
    width = np.interp(along, [0, 1], [0.2, 0.33])
    nose = ridge * (1 - abs(x - tip.real * along.clip(0, 1)) / width).clip(0) ** 0.8
    sockets = 0.13 * (1 - np.hypot((abs(x) - 0.45) / 0.4, y / 0.28) ** 2).clip(0) ** 2
    lips = 0.06 * (1 - np.hypot((x - tip.real / 2) / 0.5, (y - 1.1) / 0.2) ** 2).clip(0)
    return np.where(skull > 0, skull + nose + lips - sockets, 0)


def _reached(depth: Floats, direction: Points) -> Floats:
    """0 in a cast shadow and 1 outside, by following a ray from each pixel towards the lamp."""
    sideways = np.hypot(*direction[:2])
    if sideways < 0.05:
        return np.ones_like(depth)
    across, down, rise = direction / sideways
    rows, columns = np.indices(depth.shape)
    blocked = np.zeros_like(depth)
    for step in np.geomspace(1.5, depth.shape[1] / 2, 20):
        ahead = map_coordinates(
            depth, [rows + step * down, columns + step * across], order=1, mode="nearest"
        )
        blocked = np.maximum(blocked, (ahead - depth) / step - rise)
    return gaussian_filter(1 - (blocked / 0.1).clip(0, 1), 0.7)


def _camera(light: Floats, random: np.random.Generator) -> Picture:
    """Shot and read noise, a black level that swallows the deepest shade, and clipped whites."""
    exposed = light * random.uniform(0.6, 1.1)
    noisy = exposed + random.normal(size=light.shape) * np.sqrt(1e-4 * exposed + 0.002**2)
    levels = 255 * (noisy - 0.004).clip(0, 1) ** (1 / 1.8)
    return np.dstack([levels.round().astype(np.uint8)] * 3)
