"""Cross-validation over people: calibrations that have never seen the people they are scored on."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from clustering.calibration import Calibration
from clustering.training.sets import NAMES, Sets, calibrate_sface
from clustering.types import Ints

SPLITS = 3
CACHE = Path(".cache/folds")


@dataclass(frozen=True)
class Fold:
    held_out: dict[str, Ints]
    """For each set, half of its people, numbered in the sorted order of their folders."""
    calibration: Calibration
    """For SFace, fitted on the other half of every set."""
    file: Path


def folds(sets: Sets) -> Iterator[Fold]:
    """Both halves of several random splits. Delete CACHE after changing what is fitted."""
    everyone = {name: sets.read(name, "sface") for name in NAMES}
    for split in range(SPLITS):
        random = np.random.default_rng(split)
        halves = {
            name: np.array_split(random.permutation(np.unique(labelled.truth)), 2)
            for name, labelled in everyone.items()
        }
        for half in (0, 1):
            file = CACHE / f"sface-{split}-{half}.npz"
            if not file.exists():
                seen = {name: everyone[name].of_people(halves[name][1 - half]) for name in NAMES}
                seen["groups"] = sets.read("groups", "sface")
                CACHE.mkdir(parents=True, exist_ok=True)
                calibrate_sface(seen.__getitem__).save(file)
            yield Fold({name: halves[name][half] for name in NAMES}, Calibration.load(file), file)
