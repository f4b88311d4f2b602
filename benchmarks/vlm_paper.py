"""The experiments of Chu, Lee and Yu: the three orders, and over-clustering against eigenfaces.

The language models are trained on half of AT&T's people and scored on the other half, both ways.
"""

from collections import defaultdict
from dataclasses import replace
from itertools import count

import matplotlib.pyplot as plt
import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

from benchmarks.all_pairs import looked_up, table
from benchmarks.tables import print_table
from clustering.calibration import shipped
from clustering.candidates import Candidates
from clustering.methods import vlm
from clustering.metrics import score
from clustering.run import Run
from clustering.similarity import language
from clustering.similarity.evidence import decode
from clustering.training.labelled import LabelledFaces
from clustering.training.sets import Sets
from clustering.training.words import fit_language
from clustering.types import Floats, Ints

ORDERS = {"unigram": 1, "bigram": 2, "trigram": 3}
CLUSTERS = range(5, 45, 5)
ALBUMS, ENOUGH_ACCURACY = 17, 0.8
PLOT = "docs/plots/vlm.png"


def eigenfaces(faces: LabelledFaces, clusters: int) -> Ints:
    pixels = np.array([decode(face.chip)[::2, ::2].mean(axis=2).ravel() for face in faces.found])
    coefficients = PCA(min(40, len(pixels)), random_state=0).fit_transform(pixels)
    return KMeans(clusters, n_init=3, random_state=0).fit_predict(coefficients)


def scored(faces: LabelledFaces, groups: Ints) -> list[float]:
    result = score(faces.truth, faces.by_picture(groups))
    return [result["accuracy"], result["f_measure"]]


def log_ratio_tables(run: Run) -> dict[str, Floats]:
    """Eq. 9 for all pairs, under each order of model."""
    pairs = Candidates(run, all_pairs=True).pairs()
    seen, counts = vlm.sentence_reader(run)(pairs), run.calibration.sentence_counts
    return {
        name: table(len(run.faces), pairs, language.log_ratios(seen, counts, order))
        for name, order in ORDERS.items()
    }


def grouped(run: Run, log_ratios: Floats, people: int | None, all_pairs: bool = True) -> Ints:
    candidates = Candidates(replace(run, people=people), all_pairs)
    return vlm.group_by_ratios(candidates, looked_up(log_ratios))


def over_clustering(album: LabelledFaces, run: Run, log_ratios: Floats) -> float:
    """R: the clusters that eigenfaces need to reach 80% accuracy, over those that vlm needs."""
    needed = [
        next(n for n in count(1) if scored(album, method(n))[0] >= ENOUGH_ACCURACY)
        for method in (
            lambda n: eigenfaces(album, n),
            lambda n: grouped(run, log_ratios, n),
        )
    ]
    return needed[0] / needed[1]


def experiment(att: LabelledFaces) -> tuple[dict[str, str], dict[str, Floats]]:
    results, curves, ratios = defaultdict(list), defaultdict(list), []
    random = np.random.default_rng(0)
    halves = np.arange(40).reshape(2, 20)
    for seen, unseen in (halves, halves[::-1]):
        words, counts = fit_language([att.of_people(seen)])
        test = att.of_people(unseen)
        calibration = replace(shipped(att.model), words=words, sentence_counts=counts)
        run = Run(test.faces, calibration)
        tables = log_ratio_tables(run)
        for name, log_ratios in tables.items():
            results[name].append(scored(test, grouped(run, log_ratios, len(unseen))))
        bigram = tables["bigram"]
        results["bigram, people not given"].append(scored(test, grouped(run, bigram, None)))
        groups = grouped(run, bigram, len(unseen), all_pairs=False)
        results["bigram, candidates"].append(scored(test, groups))
        results["eigenfaces"].append(scored(test, eigenfaces(test, len(unseen))))

        by_count = [grouped(run, bigram, n) for n in CLUSTERS]
        curves["bigram"].append([scored(test, groups) for groups in by_count])
        curves["eigenfaces"].append([scored(test, eigenfaces(test, n)) for n in CLUSTERS])
        for _ in range(ALBUMS):
            people = random.permutation(unseen)[: random.integers(2, 8)]
            album, rows = test.of_people(people), np.isin(test.truth[test.pictures], people)
            ratios.append(
                over_clustering(album, Run(album.faces, calibration), bigram[rows][:, rows])
            )
    cells = {name: "{:.2f} / {:.2f}".format(*np.mean(pairs, 0)) for name, pairs in results.items()}
    cells["R"] = f"{np.mean(ratios):.2f}"
    return cells, {name: np.mean(curve, axis=0) for name, curve in curves.items()}


def plot(curves: dict[str, Floats]) -> None:
    figure, panels = plt.subplots(1, 2, figsize=(8, 3), sharey=True, layout="constrained")
    for column, title in enumerate(("Accuracy", "F-measure")):
        for name, curve in curves.items():
            panels[column].plot(CLUSTERS, curve[:, column], marker="o", label=name)
        panels[column].set(title=title, xlabel="Clusters, for 20 people")
        panels[column].grid(alpha=0.3)
    panels[0].legend()
    figure.savefig(PLOT)


if __name__ == "__main__":
    sets = Sets.from_command_line(__doc__)
    outcomes = {model: experiment(sets.read("att", model)) for model in ("builtin", "sface")}
    print("Accuracy / F-measure\n")
    print_table({f"{model} crops": cells for model, (cells, _) in outcomes.items()})
    plot(outcomes["sface"][1])
