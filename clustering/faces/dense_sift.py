"""What the built-in models see of a face: SIFT on a grid, made to move little with the light.

OpenCV's SIFT takes only 8-bit pictures and hides its cells, so the histograms are built here.
"""

import cv2
import numpy as np

from clustering.faces import geometry
from clustering.types import Floats, Picture

SIZE = 64
POINTS, CELLS, DIRECTIONS = 6, 4, 8
CELL_WIDTH = 5.4
MIRRORED_DIRECTIONS = [4, 3, 2, 1, 0, 7, 6, 5]
SHADE_FLOOR = 0.05
"""Added before the logarithm, as a share of the face's brightness: deeper shade is mostly noise."""


def _cell_weights() -> Floats:
    """Along one axis, the share that each cell of each grid point takes of each pixel."""
    distance = np.arange(SIZE) - np.linspace(9, SIZE - 10, POINTS)[:, None, None]
    offsets = (np.arange(CELLS)[:, None] - (CELLS - 1) / 2) * CELL_WIDTH
    tent = (1 - abs(distance - offsets) / CELL_WIDTH).clip(0)
    window = np.exp(-2 * (distance / (CELLS * CELL_WIDTH)) ** 2)
    return (tent * window).reshape(-1, SIZE).astype(np.float32)


WEIGHTS = _cell_weights()
CELL_AREAS = np.outer(WEIGHTS.sum(axis=1), WEIGHTS.sum(axis=1))
GRID = POINTS, CELLS, POINTS, CELLS


def dense_sift(chip: Picture) -> Floats:
    """Root-SIFT of one half of the face, blended with the other half's mirror image.

    Each cell counts by its brightness, so under side light the lit half speaks for both.
    """
    grey = np.asarray(cv2.GaussianBlur(_grey(chip), (0, 0), 0.6), np.float32)
    # Light multiplies what the skin reflects, so it drops out of the logarithm's gradients.
    cells = _histograms(np.log(grey + SHADE_FLOOR * grey[12:56, 12:52].mean() + 2))
    each_point = 0, 2, 4
    cells = np.minimum(cells, 0.2 * np.sqrt((cells**2).sum(each_point, keepdims=True)))
    cells = np.sqrt(cells / (cells.sum(each_point, keepdims=True) + 1e-9))
    brightness = (WEIGHTS @ grey @ WEIGHTS.T / CELL_AREAS + 2).reshape(GRID)
    cells *= brightness / (brightness + brightness[..., ::-1, ::-1])
    cells += cells[MIRRORED_DIRECTIONS][..., ::-1, ::-1]
    return cells[..., : POINTS // 2, :].ravel()


def light_balance(chip: Picture) -> float:
    """The brightness of the darker side of the face over that of the lighter: 1 in even light."""
    face = _grey(chip)[16:52, 14:50] + 1
    darker, lighter = sorted([face[:, :14].mean(), face[:, -14:].mean()])
    return float(darker / lighter)


def _grey(chip: Picture) -> Floats:
    return cv2.cvtColor(geometry.resize(chip, SIZE), cv2.COLOR_RGB2GRAY).astype(np.float32)


def _histograms(levels: Floats) -> Floats:
    """Gradient strength by direction, then by row of points and of cells, then by column."""
    across, down = (cv2.Sobel(levels, -1, x, 1 - x, ksize=1) for x in (1, 0))
    strength, angle = cv2.cartToPolar(across, down)
    share, below = np.modf(angle * (DIRECTIONS / (2 * np.pi)))
    rows, columns = np.arange(SIZE)[:, None], np.arange(SIZE)
    planes = np.zeros((DIRECTIONS, SIZE, SIZE), np.float32)
    planes[below.astype(int) % DIRECTIONS, rows, columns] = strength * (1 - share)
    planes[(below.astype(int) + 1) % DIRECTIONS, rows, columns] = strength * share
    return (WEIGHTS @ planes @ WEIGHTS.T).reshape(DIRECTIONS, *GRID)
