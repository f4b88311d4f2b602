"""In the family library, whom the review asks about first, and how soon the relatives are right."""

import numpy as np
from django.db import transaction

import benchmarks.scratch  # noqa: F401
from benchmarks.accuracy import Trial, family_trials
from benchmarks.answers import calibrated
from benchmarks.filling import fill
from benchmarks.folds import folds
from benchmarks.tables import print_table
from clustering import NOBODY
from clustering.training.families import FRIEND_PICTURES, RELATIVES
from clustering.training.sets import Sets
from clustering.types import quiet
from photoapp.evaluation.labels import Labels
from photoapp.evaluation.relative import Relative
from photoapp.people.grouping.arrivals import group
from photoapp.people.models import Face
from photoapp.people.review import Kind, next_question, topics
from photoapp.people.spreading.survey import survey

ANSWERS_EACH = 1, 3


@transaction.atomic
def review(trial: Trial) -> list[float]:
    """The share of the first naming questions that are about someone known, and F as it rises."""
    library, scored = trial.library, trial.scored
    assert scored is not None
    ids = np.array(fill(library.faces, library.pictures))
    relatives = np.unique(library.truth[scored])
    friends = np.flatnonzero(np.bincount(library.truth) >= FRIEND_PICTURES)
    is_known = np.isin(library.people, np.union1d(relatives, friends))
    labels = Labels([str(person) for person in library.people[is_known]], ids[is_known].tolist())
    group(quiet)
    survey(quiet)

    def score() -> float:
        people = dict(Face.objects.values_list("pk", "person"))
        return trial.score(np.array([people[pk] or NOBODY for pk in ids.tolist()]))[0]

    first = [next_question([topic]) for topic in topics() if topic.kind == Kind.NAME][:RELATIVES]
    results = [float(np.mean([one.faces[0].pk in labels.faces for one in first if one])), score()]
    relative = Relative(labels)
    for each in ANSWERS_EACH:
        list(relative.review(each * len(relatives)))
        results.append(score())
    transaction.set_rollback(True)
    return results


def main() -> None:
    sets, random, rows = Sets.from_command_line(__doc__), np.random.default_rng(0), []
    for fold in folds(sets):
        with calibrated(fold):
            rows.append(review(next(family_trials(sets, fold, random))))
    columns = ["First questions about relatives or friends", "F before any answer"]
    columns += [f"After {each} a relative" for each in ANSWERS_EACH]
    means = np.mean(rows, axis=0)
    print_table(
        {"Family library": {key: f"{x:.3f}" for key, x in zip(columns, means, strict=True)}}
    )


if __name__ == "__main__":
    main()
