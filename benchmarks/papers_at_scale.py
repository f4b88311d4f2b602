"""`vlm` and `ncut` on large libraries: their suggestions on real faces, then time and memory."""

import resource
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import numpy as np

from benchmarks.folds import folds
from benchmarks.synthetic import library
from benchmarks.tables import print_table
from clustering import NOBODY, Constraints, Faces, Method, cluster
from clustering.calibration import Calibration
from clustering.partition import members
from clustering.training.labelled import LabelledFaces
from clustering.training.sets import Sets
from clustering.types import Ints

METHODS: tuple[Method, ...] = "vlm", "ncut"
SIZES = 2_000, 8_000
FREQUENT, CONFIRMED_ONE_IN = 8, 3


def suggestions(
    faces: Faces, photos: Constraints, people: Ints, method: Method, fit: Calibration | None = None
) -> str:
    """Confirm some faces of the frequent people, and see where their other faces go."""
    same = [rows[::CONFIRMED_ONE_IN].tolist() for rows in members(people) if len(rows) >= FREQUENT]
    anchors = [rows[0] for rows in same]
    named = replace(photos, same=same, different=[anchors])
    groups = cluster(faces, named, method=method, calibration=fit)
    person_of = dict(zip(groups[anchors].tolist(), people[anchors].tolist(), strict=True))
    open_ = np.setdiff1d(np.arange(len(faces)), np.concatenate(same))
    said = np.array([person_of.get(group, NOBODY) for group in groups[open_].tolist()])
    right = ((said == people[open_]) & (said != NOBODY)).sum()
    found = right / np.isin(people[open_], people[anchors]).sum()
    return f"{found:.2f} ({right / (said != NOBODY).sum():.2f})"


def cost(att: LabelledFaces, size: int, method: Method) -> str:
    """On synthetic vectors, with each made-up person wearing the chips of one of AT&T's."""
    faces, photos, people = library(size)
    portraits = members(att.people)

    def chip(row: int) -> bytes:
        theirs = portraits[people[row] % len(portraits)]
        return att.found[theirs[row % len(theirs)]].chip

    start = time.process_time()
    kept = suggestions(replace(faces, chips=lambda r: list(map(chip, r))), photos, people, method)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    return f"{time.process_time() - start:.0f} s, {peak:.1f} GB, {kept}"


def on_unseen_people(sets: Sets) -> dict[str, dict[str, str]]:
    fold, table = next(folds(sets)), {}
    for name in ("att", "fgnet", "lfw"):
        half = sets.read(name, "sface").of_people(fold.held_out[name])
        table[name] = {
            str(method): suggestions(
                half.faces, half.constraints, half.people, method, fold.calibration
            )
            for method in METHODS
        }
    return table


if __name__ == "__main__":
    sets = Sets.from_command_line(__doc__)
    print_table(on_unseen_people(sets))
    att = sets.read("att", "sface")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        print_table(
            {f"{n:,}": {m: fresh.submit(cost, att, n, m).result() for m in METHODS} for n in SIZES}
        )
