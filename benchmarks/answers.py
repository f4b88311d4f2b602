"""How quickly answers put FG-NET right, beside random questions and the peers' corrections."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import matplotlib.pyplot as plt
import numpy as np
from django.db import transaction

import benchmarks.scratch  # noqa: F401
from benchmarks.corrections import corrections_needed
from benchmarks.filling import fill
from benchmarks.folds import Fold, folds
from benchmarks.peers import PEERS
from benchmarks.tables import print_table
from clustering import calibration, fitted
from clustering.training.labelled import LabelledFaces
from clustering.training.sets import Sets
from clustering.types import quiet
from photoapp.evaluation.labels import Labels
from photoapp.evaluation.relative import Relative
from photoapp.people.grouping.arrivals import group
from photoapp.people.models import Face, Person
from photoapp.people.review import FACES_SHOWN, Kind, Question, Topic, next_question

PLOT = Path("docs/plots/answers.png")
MOST_A_PERSON = 5
TARGETS = 0.94, 0.975


class RandomRelative(Relative):
    """Is asked the same kinds of question, about faces drawn by lot."""

    def choose(self, skipped: set[str]) -> Question | None:
        lot = random.Random(f"{self.spent} {len(skipped)}")
        faces = list(Face.objects.filter(confirmed=False).select_related("person").order_by("pk"))
        named = list(Person.objects.named().order_by("pk"))
        for face in lot.sample(faces, len(faces)):
            if face.person and not face.person.name:
                topic = Topic(0, Kind.NAME, face.person.pk)
            elif person := face.person or (named and lot.choice(named)):
                alike = [other.pk for other in faces if other.person == face.person]
                drawn = lot.sample(alike, min(len(alike), FACES_SHOWN))
                topic = Topic(0, Kind.CHECK, person.pk, faces=tuple(drawn))
            else:
                continue
            if topic.key not in skipped:
                return next_question([topic])
        return None


@contextmanager
def calibrated(fold: Fold) -> Iterator[None]:
    calibration.shipped.cache_clear()
    with patch.object(fitted, "calibration_file", lambda model: fold.file):
        yield
    calibration.shipped.cache_clear()


@transaction.atomic
def learning_curve(labelled: LabelledFaces, relative: type[Relative]) -> list[float]:
    """BCubed F after 0, 1, 2… answers, through the product's own questions and answers."""
    face_in = dict(
        zip(labelled.pictures.tolist(), fill(labelled.faces, labelled.pictures), strict=True)
    )
    people = [str(person) for person in labelled.truth]
    labels = Labels(people, [face_in.get(picture) for picture in range(len(people))])
    group(quiet)
    curve, budget = [labels.score()["bcubed_f"]], MOST_A_PERSON * len(set(people))
    for spent in relative(labels).review(budget):
        curve += [*[curve[-1]] * (spent - len(curve)), labels.score()["bcubed_f"]]
    transaction.set_rollback(True)
    return curve + [curve[-1]] * (budget + 1 - len(curve))


def main() -> None:
    sets = Sets.from_command_line(__doc__)
    per_person = np.arange(0, MOST_A_PERSON + 0.01, 0.05)
    curves: dict[str, list[list[float]]] = {"Kindred's questions": [], "Random questions": []}
    steps: dict[str, list[list[int]]] = {name: [] for name in ("Kindred (answers)", *PEERS)}
    for fold in folds(sets):
        people = fold.held_out["fgnet"]
        labelled = sets.read("fgnet", "sface").of_people(people, bystanders=False)
        with calibrated(fold):
            ours, by_lot = (learning_curve(labelled, kind) for kind in (Relative, RandomRelative))
        for drawn, curve in zip(curves.values(), (ours, by_lot), strict=True):
            drawn.append([curve[int(each * len(people) + 1e-6)] for each in per_person])
        targets = [min(target, max(ours)) for target in (*TARGETS, ours[2 * len(people)])]
        steps["Kindred (answers)"].append([int(np.argmax(np.array(ours) >= f)) for f in targets])
        for name, peer in PEERS.items():
            groups = labelled.by_picture(peer(labelled.faces.vectors))
            steps[name].append([corrections_needed(labelled.truth, groups, f) for f in targets])

    means = {name: np.mean(drawn, axis=0) for name, drawn in curves.items()}
    print_table(
        {
            name: {f"{n} a person": f"{np.interp(n, per_person, mean):.3f}" for n in (0, 1, 2, 5)}
            for name, mean in means.items()
        }
    )
    columns = [*(f"To F = {target}" for target in TARGETS), "To our F at 2 a person"]
    print_table(
        {
            name: {key: f"{n:.1f}" for key, n in zip(columns, np.mean(counts, axis=0), strict=True)}
            for name, counts in steps.items()
        }
    )
    figure, axes = plt.subplots(figsize=(6, 3.5), layout="constrained")
    for name, mean in means.items():
        axes.plot(per_person, mean, label=name)
    axes.set(xlabel="Answers a person", ylabel="BCubed F", title="FG-NET, people not fitted on")
    axes.legend()
    figure.savefig(PLOT)


if __name__ == "__main__":
    main()
