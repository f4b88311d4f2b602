"""BCubed F and precision of `auto`, of its parts and of the peers, on people it has not seen."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from types import ModuleType
from typing import Any
from unittest.mock import patch

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from benchmarks.folds import Fold, folds
from benchmarks.peers import PEERS
from benchmarks.tables import print_table
from clustering import NOBODY, cluster, outliers, recut
from clustering.calibration import Calibration, shipped
from clustering.methods import auto
from clustering.metrics import bcubed
from clustering.run import Run
from clustering.training.families import dated, family_library, misdated, undated
from clustering.training.labelled import LabelledFaces
from clustering.training.sets import UNLABELLED, Sets, calibrate_builtin
from clustering.types import Ints, Mask

HOUSEHOLDS_A_FOLD = 10
THRESHOLDS = np.arange(0.45, 0.86, 0.01)

Method = Callable[[Run], Ints]


@dataclass(frozen=True)
class Trial:
    column: str
    library: LabelledFaces
    calibration: Calibration
    scored: Mask | None = None
    """The pictures that count, where not all do. The others are there to be confused with."""
    fold: int = 0
    """Folds 0 and 1 are the two halves of one split, and so on."""

    def score(self, groups: Ints) -> tuple[float, float]:
        """F and precision."""
        each = bcubed(self.library.truth, self.library.by_picture(groups))
        precision, recall = (float(np.average(values, weights=self.scored)) for values in each)
        return 2 * precision * recall / (precision + recall), precision


class MemoryStore(dict[bytes, bytes]):
    """Lets the variants of one trial share its pair evidence."""

    def load(self, pairs: Ints) -> list[bytes | None]:
        return [self.get(pair.tobytes()) for pair in pairs]

    def save(self, pairs: Ints, records: list[bytes]) -> None:
        self.update(zip((pair.tobytes() for pair in pairs), records, strict=True))


def family_trials(sets: Sets, fold: Fold, random: np.random.Generator) -> Iterator[Trial]:
    """The fold's unseen people, as three families."""
    fgnet, lfw, *crowds = (sets.read(name, "sface") for name in ("fgnet", "lfw", *UNLABELLED))
    for people in np.array_split(fold.held_out["fgnet"], 3):
        relatives = fgnet.of_people(people)
        library = family_library(relatives, lfw, crowds, random)
        scored = np.arange(len(library.truth)) < len(relatives.truth)
        yield Trial("family", library, fold.calibration, scored)
        yield Trial("no dates", undated(library), fold.calibration, scored)
        yield Trial("a third wrong", misdated(library, 1 / 3, random), fold.calibration, scored)


def sface_trials(sets: Sets, fold: Fold, random: np.random.Generator) -> Iterator[Trial]:
    fgnet, lfw, att = (sets.read(name, "sface") for name in ("fgnet", "lfw", "att"))
    unseen, fit = fold.held_out, fold.calibration
    yield from family_trials(sets, fold, random)
    yield Trial("fgnet", fgnet, fit, np.isin(fgnet.truth, unseen["fgnet"]))
    yield Trial("fgnet dated", dated(fgnet, random), fit, np.isin(fgnet.truth, unseen["fgnet"]))
    for _ in range(HOUSEHOLDS_A_FOLD):
        people = random.permutation(unseen["fgnet"])[: random.integers(2, 8)]
        yield Trial("households", fgnet.of_people(people), fit)
    yield Trial("lfw", lfw, fit, np.isin(lfw.truth, unseen["lfw"]))
    yield Trial("att", att, fit, np.isin(att.truth, unseen["att"]))


def faces_in_lumps(sets: Sets) -> int:
    """Hardly anyone is in two photos of `crowds`, so each group of four or more is wrong."""
    crowds = sets.read("crowds", "sface")
    groups = cluster(crowds.faces, crowds.constraints)
    sizes = np.bincount(groups[groups != NOBODY])
    return int(sizes[sizes >= 4].sum())


def bystanders_let_in(trials: Iterable[Trial]) -> float:
    """The score sees one face a picture. This is the share of other faces in relatives' groups."""
    shares = []
    for trial in (trial for trial in trials if trial.column == "family"):
        library, scored = trial.library, np.asarray(trial.scored)
        groups = cluster(library.faces, library.constraints, calibration=trial.calibration)
        inside = np.isin(groups, np.setdiff1d(library.by_picture(groups)[scored], [NOBODY]))
        shares.append(np.mean(library.people[inside] == NOBODY))
    return float(np.mean(shares))


def builtin_trials(sets: Sets) -> Iterator[Trial]:
    att, caltech, lfw = (sets.read(name, "builtin") for name in ("att", "caltech", "lfw"))
    yield Trial("att", att, shipped("builtin"))
    yield Trial("caltech", caltech, calibrate_builtin(att, lfw))


def patched(module: ModuleType, **stand_ins: Any) -> Method:
    def method(run: Run) -> Ints:
        with patch.multiple(module, **stand_ins):
            return auto.group(run)

    return method


def altered(field: str, change: Callable[[np.ndarray], np.ndarray]) -> Method:
    def method(run: Run) -> Ints:
        value: Any = change(getattr(run.calibration, field)).astype(np.float32)
        return auto.group(replace(run, calibration=replace(run.calibration, **{field: value})))

    return method


def tuned_linkage(trials: list[Trial]) -> dict[int, Ints]:
    """For each trial, average linkage cut where it does best on the other half of the people."""
    trees = {
        key: linkage(trial.library.faces.vectors, "average", "cosine")
        for key, trial in {id(trial.library.found): trial for trial in trials}.items()
    }
    cuts = [
        [fcluster(trees[id(trial.library.found)], at, "distance") for at in THRESHOLDS]
        for trial in trials
    ]
    merits = np.array(
        [[trial.score(cut)[0] for cut in each] for trial, each in zip(trials, cuts, strict=True)]
    )
    chosen = {}
    for trial, each in zip(trials, cuts, strict=True):
        others = [(one.column, one.fold) == (trial.column, trial.fold ^ 1) for one in trials]
        chosen[id(trial)] = each[merits[others].mean(axis=0).argmax()]
    return chosen


def peer(procedure: Callable[[np.ndarray], Ints]) -> Method:
    return lambda run: procedure(run.faces.vectors)


OURS: dict[str, Method] = {
    "`auto`": auto.group,
    "no whitening": altered("whitening", lambda matrix: np.eye(len(matrix))),
    "no adapting to cohesion": altered("link_weights", lambda w: w * [1, 1, 1, 1, 1, 0]),
    "no outlier selection": patched(auto, POOR_QUALITY=-np.inf, OUTLIER_POWER=-np.inf),
    "no language model": altered("evidence_weights", lambda w: w * [0, 1, 1, 1, 1]),
    "no mutual information": altered("evidence_weights", lambda w: w * [1, 0, 0, 0, 0]),
    "no joining of lives": altered("life_weights", lambda weights: weights[:0]),
    "no pair evidence at all": altered("evidence_weights", np.zeros_like),
    "no NCut": patched(recut, FEWEST_FACES=np.inf, FEWEST_FOR_MIRROR=np.inf),
    "no outlier assignment": patched(outliers, assign=lambda *_: None),
}


def report(trials: Iterable[Trial], methods: dict[str, Method], tuned: dict[int, Ints]) -> None:
    results: dict[str, dict[str, list[tuple[float, float]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    peers_on: dict[tuple[str, bytes], Ints] = {}  # They fit nothing, so folds make no difference.
    for trial in trials:
        library = trial.library
        run = Run(library.faces, trial.calibration, library.constraints, store=MemoryStore())
        for name, method in methods.items():
            key = name, run.faces.vectors.tobytes()
            groups = peers_on[key] if key in peers_on else method(run)
            if name in PEERS:
                peers_on[key] = groups
            results[name][trial.column].append(trial.score(groups))
        if id(trial) in tuned:
            results["Tuned linkage"][trial.column].append(trial.score(tuned[id(trial)]))
    print_table(
        {
            name: {key: "{:.3f} ({:.3f})".format(*np.mean(row[key], axis=0)) for key in row}
            for name, row in results.items()
        }
    )


def main() -> None:
    sets, random = Sets.from_command_line(__doc__), np.random.default_rng(0)
    trials = [
        replace(trial, fold=number)
        for number, fold in enumerate(folds(sets))
        for trial in sface_trials(sets, fold, random)
    ]
    print("YuNet and SFace: F (precision)\n")
    report(trials, OURS | {name: peer(run) for name, run in PEERS.items()}, tuned_linkage(trials))
    print(f"Bystanders in the relatives' groups: {bystanders_let_in(trials):.1%}")
    print(f"Faces of crowds in groups of four or more: {faces_in_lumps(sets)}\n", flush=True)
    print("Built-in models: F (precision)\n")
    report(builtin_trials(sets), OURS, {})


if __name__ == "__main__":
    main()
