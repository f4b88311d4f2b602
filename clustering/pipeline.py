"""The library's entry points. They import the methods late, to keep `import clustering` cheap."""

import zlib
from importlib import import_module
from typing import Literal, get_args

import numpy as np

from clustering import fitted
from clustering.calibration import Calibration, shipped
from clustering.partition import check, groups_of
from clustering.run import Run
from clustering.types import (
    NOBODY,
    UNCONSTRAINED,
    Constraints,
    EvidenceStore,
    Faces,
    Ints,
    Progress,
    quiet,
)

Method = Literal["auto", "vlm", "ncut"]

EVIDENCE_VERSION = "1." + ".".join(
    f"{zlib.crc32(path.read_bytes()):08x}" for path in sorted(fitted.FOLDER.glob("*.npz"))
)
"""Changes when kept evidence would be stale, as it is once the visual words are fitted anew."""


def cluster(
    faces: Faces,
    constraints: Constraints = UNCONSTRAINED,
    *,
    method: Method = "auto",
    people: int | None = None,
    store: EvidenceStore | None = None,
    progress: Progress | None = None,
    calibration: Calibration | None = None,
) -> Ints:
    """The group of each face, numbered from the largest, or -1 for a face that has none.

    `vlm` and `ncut` divide the faces among `people`, and `auto` makes at most that many groups,
    as far as the constraints allow. `calibration` replaces the shipped one.
    """
    if method not in get_args(Method):
        raise ValueError(f"There is no method called {method!r}: choose auto, vlm or ncut.")
    _check_input(faces, constraints)
    if people is not None and people < 1:
        raise ValueError("The number of people must be at least 1.")
    labels = np.arange(len(faces))
    if len(faces) > 1:
        calibration = calibration or shipped(faces.model)
        run = Run(faces, calibration, constraints, people, store, progress or quiet)
        labels = import_module(f"clustering.methods.{method}").group(run)
    return groups_of(labels, constraints)


def extend(
    faces: Faces,
    groups: Ints,
    new: Ints,
    constraints: Constraints = UNCONSTRAINED,
    *,
    store: EvidenceStore | None = None,
    calibration: Calibration | None = None,
) -> Ints:
    """`groups`, after the rows in `new` have joined a group or founded one with loose faces.

    Faces that have a group keep it, and new groups are numbered after the highest in use.
    """
    from clustering.methods import auto

    _check_input(faces, constraints)
    groups = np.asarray(groups, np.int64)
    if groups.shape != (len(faces),):
        raise ValueError(f"There are {len(groups)} groups given for {len(faces)} faces.")
    if not len(faces):
        return groups.copy()
    run = Run(faces, calibration or shipped(faces.model), constraints, store=store)
    labels = auto.extend(run, groups, np.asarray(new, np.int64))

    existing = np.full(len(faces), NOBODY)
    np.maximum.at(existing, labels, groups)
    result = existing[labels]
    founded = (result == NOBODY) & (groups_of(labels, constraints) != NOBODY)
    result[founded] = groups.max() + 1 + np.unique(labels[founded], return_inverse=True)[1]
    return result


def _check_input(faces: Faces, constraints: Constraints) -> None:
    if len(faces.quality) != len(faces) or not np.isfinite(faces.vectors).all():
        raise ValueError("Every face needs a finite vector and a quality.")
    check(len(faces), constraints)
