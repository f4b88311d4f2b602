"""Recall, precision and cost of face detection on photos with every face boxed.

python -m benchmarks.detection GROUPS_FOLDER MODELS_FOLDER
"""

import argparse
import csv
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from clustering.faces import FaceModels, load_models

SMALLEST_COUNTED = 32


def overlaps(first: NDArray[np.float64], second: NDArray[np.float64]) -> NDArray[np.float64]:
    """Intersection over union between two lists of (x, y, width, height)."""
    a, b = first[:, None], second[None]
    stop = np.minimum(a[..., :2] + a[..., 2:], b[..., :2] + b[..., 2:])
    shared = (stop - np.maximum(a[..., :2], b[..., :2])).clip(0).prod(axis=-1)
    return shared / (a[..., 2:].prod(axis=-1) + b[..., 2:].prod(axis=-1) - shared)


def measure(models: FaceModels, folder: Path) -> str:
    """Recall: valid faces 32 px or taller, IoU 0.4. Precision: against any box, IoU 0.3."""
    labelled = defaultdict(list)
    with (folder / "boxes.csv").open() as table:
        for name, *numbers in list(csv.reader(table))[1:]:
            labelled[name].append([float(number) for number in numbers])
    recalled, correct, seconds = [], [], 0.0
    for name, rows in labelled.items():
        image = Image.open(folder / name).convert("RGB")
        picture, truth = np.asarray(image), np.array(rows)
        start = time.process_time()
        faces = models.find(picture)
        seconds += time.process_time() - start
        found = np.reshape([face.box for face in faces], (-1, 4)) * (image.size * 2)
        overlap = overlaps(truth[:, :4], found)
        counted = (truth[:, 3] >= SMALLEST_COUNTED) & (truth[:, 4] == 0)
        recalled += list(overlap[counted].max(axis=1, initial=0) >= 0.4)
        correct += list(overlap.max(axis=0) >= 0.3)
    return (
        f"{models.name}: recall {np.mean(recalled):.3f} of {len(recalled)}, "
        f"precision {np.mean(correct):.3f} of {len(correct)}, "
        f"{1000 * seconds / len(correct):.0f} ms for each face found and described"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("models", type=Path)
    arguments = parser.parse_args()
    for model in ("sface", "builtin"):
        print(measure(load_models(model, arguments.models), arguments.folder))
