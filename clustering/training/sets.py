"""The four labelled sets, and which of them each part is fitted on."""

import argparse
import pickle
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from clustering import faces
from clustering.calibration import Calibration
from clustering.training import labelled
from clustering.training.calibrate import calibrate, with_lives
from clustering.training.labelled import LabelledFaces

CACHE = Path(".cache/faces")
NAMES = "fgnet", "lfw", "att", "caltech"
UNLABELLED = "groups", "crowds"
STRANGERS = 300


@dataclass(frozen=True)
class Sets:
    """`folder` holds fgnet, lfw, att and caltech, and has groups and crowds beside it.

    `models` holds YuNet and SFace.
    """

    folder: Path
    models: Path

    @classmethod
    def from_command_line(cls, description: str | None) -> "Sets":
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("faces", type=Path, help=f"holds the sets {', '.join(NAMES)}")
        parser.add_argument("models", type=Path, help="holds the YuNet and SFace files")
        arguments = parser.parse_args()
        return cls(arguments.faces, arguments.models)

    def path(self, name: str) -> Path:
        return (self.folder.parent if name in UNLABELLED else self.folder) / name

    def read(self, name: str, model: str) -> LabelledFaces:
        """Finding the faces takes minutes, so they are kept. Delete CACHE if the models change."""
        path = CACHE / f"{name}-{model}-{zlib.crc32(bytes(self.folder.resolve())):08x}.pickle"
        if not path.exists():
            found = labelled.read(self.path(name), faces.load_models(model, self.models))
            CACHE.mkdir(parents=True, exist_ok=True)
            path.write_bytes(pickle.dumps(found))
        return _unpickled(path)


@cache
def _unpickled(path: Path) -> LabelledFaces:
    return pickle.loads(path.read_bytes())


def calibrate_sface(read: Callable[[str], LabelledFaces]) -> Calibration:
    fgnet, lfw, att = read("fgnet"), read("lfw"), read("att")
    fit = calibrate([fgnet, lfw], [att, read("caltech")])
    return with_lives(fit, fgnet, lfw, [att, read("groups")])


def calibrate_builtin(studio: LabelledFaces, lfw: LabelledFaces) -> Calibration:
    """These models cannot follow a person from one occasion to the next, so LFW gives strangers."""
    seen_once = np.flatnonzero(np.bincount(lfw.truth) == 1)
    return calibrate([], [studio, lfw.of_people(seen_once[:STRANGERS])])
