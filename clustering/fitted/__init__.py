"""Small arrays fitted by `python -m clustering.training`, one file for each part."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FOLDER = Path(__file__).parent

Arrays = dict[str, NDArray[Any]]


@cache
def load(name: str) -> Arrays:
    with np.load(FOLDER / f"{name}.npz") as archive:
        return dict(archive)


def save(name: str, arrays: dict[str, Any]) -> None:
    np.savez_compressed(FOLDER / f"{name}.npz", **arrays)
    load.cache_clear()
