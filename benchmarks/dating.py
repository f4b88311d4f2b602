"""How well a photo is dated from its person's other photos, for people never fitted on."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from benchmarks.folds import folds
from benchmarks.tables import print_table
from clustering import NOBODY, cluster
from clustering.calibration import Calibration
from clustering.dating import Life, estimate
from clustering.training.families import LATEST_YEAR, dated
from clustering.training.labelled import LabelledFaces
from clustering.training.sets import Sets

HIDDEN = 5
"""One date in so many is hidden at a time."""


def trials(library: LabelledFaces, fit: Calibration) -> Iterator[tuple[float, ...]]:
    """For each face that gets an estimate: its age, the error, and what else the table reports."""
    faces = library.faces
    assert faces.years is not None
    for turn in range(HIDDEN):
        hidden = np.arange(len(faces)) % HIDDEN == turn
        shown = replace(faces, years=np.where(hidden, np.nan, faces.years))
        groups = cluster(shown, calibration=fit)
        for row in np.flatnonzero(hidden & (groups != NOBODY)):
            theirs = (groups == groups[row]) & ~hidden
            life = Life(faces.vectors[theirs], faces.years[theirs], None, fit)
            if life.is_known:
                vector, year = faces.vectors[row], faces.years[row]
                found = estimate([life.chances(vector)], LATEST_YEAR)
                yield (
                    library.ages[library.pictures[row]],
                    abs(found.likeliest + 0.5 - year),
                    found.first <= year < found.last + 1,
                    found.last + 1 - found.first,
                    life.contradicts(vector, year),
                    life.contradicts(vector, year + 30),
                )


def main() -> None:
    sets, random = Sets.from_command_line(__doc__), np.random.default_rng(0)
    fgnet, rows, asked = sets.read("fgnet", "sface"), list[tuple[float, ...]](), 0
    for fold in folds(sets):
        for family in np.array_split(fold.held_out["fgnet"], 3):
            library = dated(fgnet.of_people(family, bystanders=False), random)
            rows += trials(library, fold.calibration)
            asked += len(library.truth)
    results = np.array(rows)
    table = {}
    for name, chosen in (("Everyone", results), ("Under 13", results[results[:, 0] < 13])):
        _, errors, held, widths, doubted, caught = chosen.T
        table[name] = {
            "Median error": f"{np.median(errors):.1f} years",
            "Interval holds": f"{held.mean():.0%}",
            "Median width": f"{np.median(widths):.0f} years",
            "Right dates questioned": f"{doubted.mean():.1%}",
            "Dates 30 years late questioned": f"{caught.mean():.0%}",
        }
    print_table(table)
    print(f"{len(results) / asked:.0%} of the photos got an estimate.")


if __name__ == "__main__":
    main()
