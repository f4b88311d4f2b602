"""BCubed F and precision of `auto`, of its parts and of the peers, on people it has not seen."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from types import ModuleType
from typing import Any
from unittest.mock import patch

import numpy as np

from benchmarks.folds import folds
from benchmarks.peers import PEERS
from benchmarks.tables import print_table
from clustering import outliers, recut
from clustering.calibration import Calibration, shipped
from clustering.methods import auto
from clustering.metrics import bcubed
from clustering.run import Run
from clustering.training.labelled import LabelledFaces, combine
from clustering.training.sets import Sets, calibrate_builtin
from clustering.types import Ints, Mask

HOUSEHOLDS_A_FOLD = 10

Method = Callable[[Run], Ints]


@dataclass(frozen=True)
class Trial:
    column: str
    library: LabelledFaces
    calibration: Calibration
    scored: Mask | None = None
    """The pictures that count, where not all do. The others are there to be confused with."""


class MemoryStore(dict[bytes, bytes]):
    """Lets the variants of one trial share its pair evidence."""

    def load(self, pairs: Ints) -> list[bytes | None]:
        return [self.get(pair.tobytes()) for pair in pairs]

    def save(self, pairs: Ints, records: list[bytes]) -> None:
        self.update(zip((pair.tobytes() for pair in pairs), records, strict=True))


def sface_trials(sets: Sets) -> Iterator[Trial]:
    fgnet, lfw, att = (sets.read(name, "sface") for name in ("fgnet", "lfw", "att"))
    random = np.random.default_rng(0)
    for fold in folds(sets):
        unseen, fit = fold.held_out, fold.calibration
        yield Trial("fgnet", fgnet, fit, np.isin(fgnet.truth, unseen["fgnet"]))
        yield Trial("fgnet half", fgnet.of_people(unseen["fgnet"]), fit)
        for _ in range(HOUSEHOLDS_A_FOLD):
            people = random.permutation(unseen["fgnet"])[: random.integers(2, 8)]
            yield Trial("households", fgnet.of_people(people), fit)
        family = fgnet.of_people(unseen["fgnet"][:7])
        mixed = combine([family, lfw.of_people(unseen["lfw"])])
        yield Trial("household in a crowd", mixed, fit, mixed.truth <= family.truth.max())
        yield Trial("lfw", lfw, fit, np.isin(lfw.truth, unseen["lfw"]))
        yield Trial("att", att, fit, np.isin(att.truth, unseen["att"]))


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


def peer(procedure: Callable[[np.ndarray], Ints]) -> Method:
    return lambda run: procedure(run.faces.vectors)


OURS: dict[str, Method] = {
    "`auto`": auto.group,
    "no whitening": altered("whitening", lambda matrix: np.eye(len(matrix))),
    "no adapting to cohesion": altered("link_weights", lambda w: w * [1, 1, 1, 1, 1, 0]),
    "no outlier selection": patched(auto, POOR_QUALITY=-np.inf, OUTLIER_POWER=-np.inf),
    "no language model": altered("evidence_weights", lambda w: w * [0, 1, 1, 1, 1]),
    "no mutual information": altered("evidence_weights", lambda w: w * [1, 0, 0, 0, 0]),
    "no pair evidence at all": altered("evidence_weights", np.zeros_like),
    "no NCut": patched(recut, FEWEST_FACES=np.inf, FEWEST_FOR_MIRROR=np.inf),
    "no outlier assignment": patched(outliers, assign=lambda *_: None),
}


def report(trials: Iterable[Trial], methods: dict[str, Method]) -> None:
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
            each = bcubed(library.truth, library.by_picture(groups))
            precision, recall = (np.average(values, weights=trial.scored) for values in each)
            f = 2 * precision * recall / (precision + recall)
            results[name][trial.column].append((f, precision))
    print_table(
        {
            name: {key: "{:.3f} ({:.3f})".format(*np.mean(row[key], axis=0)) for key in row}
            for name, row in results.items()
        }
    )


if __name__ == "__main__":
    chosen = Sets.from_command_line(__doc__)
    print("YuNet and SFace: F (precision)\n")
    report(sface_trials(chosen), OURS | {name: peer(run) for name, run in PEERS.items()})
    print("Built-in models: F (precision)\n")
    report(builtin_trials(chosen), OURS)
