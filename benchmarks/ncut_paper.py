"""Table 2 of Orfanidis, Nikolaidis and Pitas on the Caltech faces: F as constraints are added."""

from dataclasses import replace
from itertools import product

import matplotlib.pyplot as plt
import numpy as np

from benchmarks.all_pairs import mutual_information
from benchmarks.tables import print_table
from clustering.calibration import shipped
from clustering.candidates import Candidates
from clustering.methods import ncut
from clustering.metrics import score
from clustering.ncut import Rule
from clustering.run import Run
from clustering.training.labelled import LabelledFaces
from clustering.training.sets import Sets
from clustering.types import Constraints

SHARES, DRAWS = (0.02, 0.05, 0.1), 5
PLOT = "docs/plots/ncut.png"


def random_constraints(faces: LabelledFaces, share: float, seed: int) -> Constraints:
    """True answers about a share of all pairs."""
    pairs = np.column_stack(np.triu_indices(len(faces.found), 1))
    pairs = np.random.default_rng(seed).permutation(pairs)[: round(share * len(pairs))]
    same = np.equal(*faces.people[pairs.T])
    return Constraints(same=pairs[same].tolist(), different=pairs[~same].tolist())


def experiment(faces: LabelledFaces, all_pairs: bool) -> dict[str, float]:
    base = Run(faces.faces, shipped(faces.model), people=len(np.unique(faces.truth)))
    similarity = mutual_information(base)

    def f_measure(run: Run, rule: Rule = "gap") -> float:
        groups = ncut.group_by_similarity(Candidates(run, all_pairs), similarity, rule)
        return score(faces.truth, faces.by_picture(groups))["f_measure"]

    results = {"Cut at zero": f_measure(base, "zero"), "Greatest gap": f_measure(base)}
    for share in SHARES:
        draws = [random_constraints(faces, share, seed) for seed in range(DRAWS)]
        scores = [f_measure(replace(base, constraints=drawn)) for drawn in draws]
        results[f"{share:.0%}"] = float(np.mean(scores))
    return results | {"Gap, people not given": f_measure(replace(base, people=None))}


if __name__ == "__main__":
    sets = Sets.from_command_line(__doc__)
    figure, panel = plt.subplots(figsize=(6, 3), layout="constrained")
    table = {}
    for all_pairs, model in product((True, False), ("builtin", "sface")):
        caltech = sets.read("caltech", model)
        row = experiment(caltech.of_people(caltech.truth, bystanders=False), all_pairs)
        label = f"{model}, {'all pairs' if all_pairs else 'candidates'}"
        table[label] = {name: f"{value:.3f}" for name, value in row.items()}
        panel.plot(list(row)[:-1], list(row.values())[:-1], marker="o", label=label)
    print_table(table)
    panel.set(ylabel="F-measure", xlabel="Cut rule, then share of pairs constrained")
    panel.grid(alpha=0.3)
    panel.legend()
    figure.savefig(PLOT)
