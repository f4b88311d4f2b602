"""Scaling, cropping and aligning. Transforms are 2×3 matrices from picture to crop pixels."""

import cv2
import numpy as np
from numpy.typing import NDArray

from clustering.faces.found import Bounds
from clustering.types import Picture

Points = NDArray[np.float64]
Transform = NDArray[np.float64]

CHIP_SIZE = 112


def resize(picture: Picture, long_side: int) -> Picture:
    """Scale without aliasing. Halving first is several times faster than one area filter."""
    height, width = picture.shape[:2]
    scale = long_side / max(height, width)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        picture = _halve(picture)
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_LINEAR))


def warp(picture: Picture, transform: Transform, size: int, *, extend: bool = False) -> Picture:
    """A square crop without aliasing. Beyond the picture it is black, or extends the edge."""
    corners = apply(invert(transform), np.array([[0, 0], [size, 0], [0, size], [size, size]]))
    limit = np.array(picture.shape[1::-1])
    start = np.clip(np.floor(corners.min(axis=0)) - 4, 0, limit - 1).astype(int)
    stop = np.clip(np.ceil(corners.max(axis=0)) + 4, start + 1, limit).astype(int)
    region = picture[start[1] : stop[1], start[0] : stop[0]]
    transform = np.column_stack([transform[:, :2], apply(transform, start)])
    while scale_of(transform) < 0.6 and min(region.shape[:2]) >= 2:
        region = _halve(region)
        transform = np.column_stack([2 * transform[:, :2], apply(transform, np.full(2, 0.5))])
    border = cv2.BORDER_REPLICATE if extend else cv2.BORDER_CONSTANT
    return np.asarray(cv2.warpAffine(region, transform, (size, size), borderMode=border))


def centred(centre: Points, scale: float, angle: float, size: int) -> Transform:
    """Put `centre` in the middle of a crop, undoing a clockwise tilt of `angle` radians."""
    cos, sin = scale * np.cos(angle), scale * np.sin(angle)
    linear = np.array([[cos, sin], [-sin, cos]])
    return np.column_stack([linear, size / 2 - linear @ centre])


def unturn(view: Picture, picture: Picture, turns: int) -> Transform:
    """Back to the picture from a copy that was scaled and given quarter turns to the left."""
    scale = max(picture.shape[:2]) / max(view.shape[:2])
    back = centred(np.array(view.shape[1::-1]) / 2, scale, -turns * np.pi / 2, 0)
    back[:, 2] += np.array(picture.shape[1::-1]) / 2
    return back


def fit_similarity(source: Points, target: Points) -> Transform:
    """The least-squares rotation, scale and shift from one set of points to another."""
    here, there = source @ [1, 1j], target @ [1, 1j]
    spread = here - here.mean()
    factor = np.vdot(spread, there - there.mean()) / np.vdot(spread, spread)
    shift = there.mean() - factor * here.mean()
    return np.array(
        [[factor.real, -factor.imag, shift.real], [factor.imag, factor.real, shift.imag]]
    )


def apply(transform: Transform, points: Points) -> Points:
    return points @ transform[:, :2].T + transform[:, 2]


def invert(transform: Transform) -> Transform:
    return np.asarray(cv2.invertAffineTransform(transform))


def scale_of(transform: Transform) -> float:
    return float(np.hypot(*transform[0, :2]))


def to_fractions(centre: Points, extent: Points, picture: Picture) -> Bounds:
    limit = np.array(picture.shape[1::-1])
    start = np.clip((centre - extent / 2) / limit, 0, 1)
    width, height = np.clip((centre + extent / 2) / limit, 0, 1) - start
    return float(start[0]), float(start[1]), float(width), float(height)


def to_pixels(box: Bounds, picture: Picture) -> tuple[Points, Points]:
    """The centre and extent of a box, at least one pixel each way."""
    start, extent = np.reshape(box, (2, 2)) * picture.shape[1::-1]
    return start + extent / 2, np.maximum(extent, 1)


def distinct(centres: Points, extents: Points) -> list[int]:
    """Of boxes listed best first, those that do not mostly cover or lie in a better one."""
    starts, stops, areas = centres - extents / 2, centres + extents / 2, extents.prod(axis=1)
    kept: list[int] = []
    waiting = np.arange(len(centres))
    while len(waiting):
        best, waiting = waiting[0], waiting[1:]
        kept.append(int(best))
        sides = np.minimum(stops[best], stops[waiting]) - np.maximum(starts[best], starts[waiting])
        shared = sides.clip(0).prod(axis=1)
        waiting = waiting[shared < 0.55 * np.minimum(areas[best], areas[waiting])]
    return kept


def encode_chip(chip: Picture) -> bytes:
    bgr = cv2.cvtColor(chip, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()


def _halve(picture: Picture) -> Picture:
    height, width = picture.shape[0] // 2, picture.shape[1] // 2
    even = picture[: 2 * height, : 2 * width]
    return np.asarray(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
