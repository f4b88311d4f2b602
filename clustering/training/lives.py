"""Fit the age that a vector tells, and the odds with which the stages of a life are joined."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from clustering import ages
from clustering.calibration import Calibration
from clustering.lives import Lives
from clustering.methods import auto
from clustering.odds import pool
from clustering.run import Run
from clustering.training.labelled import LabelledFaces
from clustering.training.logistic import fit_logistic
from clustering.types import NOBODY, Floats, Ints

AGE_SLOPE = 0.665
"""On new people the regression is drawn this far towards the mean. Dividing makes it unbiased."""
FIRST_GUESS = np.array([-3, 10, 14, 3, -13, -2, 1.5, -1.5, 0.5, 0.3], np.float32)
FLOORS = 0, -1.5, -3
FULL_LIBRARY = 300
RELATIVE_WORTH, OTHERS_WORTH = 2, 0.3


def fit_ages(sets: Sequence[LabelledFaces]) -> Floats:
    """A ridge regression, on the faces whose ages are known."""
    vectors = np.vstack([one.faces.vectors for one in sets])
    looks = ages.look_of(np.concatenate([_ages_of_faces(one) for one in sets]))
    vectors, looks = vectors[~np.isnan(looks)], looks[~np.isnan(looks)]
    centred = vectors - vectors.mean(axis=0)
    scatter = centred.T @ centred + np.eye(vectors.shape[1])
    weights = np.linalg.solve(scatter, centred.T @ (looks - looks.mean())) / AGE_SLOPE
    return np.append(weights, looks.mean() - vectors.mean(axis=0) @ weights).astype(np.float32)


def fit_lives(libraries: Iterable[tuple[LabelledFaces, Calibration]]) -> Floats:
    """Record every merge proposed, down to well below the floor, with how right it was."""
    started = []
    for library, calibration in libraries:
        quick = replace(calibration, evidence_weights=0 * calibration.evidence_weights)
        run = Run(library.faces, quick, library.constraints)
        started.append((library, run, auto.group(run)))
    weights = FIRST_GUESS
    for _ in range(2):  # The second time, on the decisions that the first fit leads to.
        records = [record for each in started for record in _proposals(*each, weights)]
        features, offsets, truth, worth = map(np.concatenate, zip(*records, strict=True))
        weights = fit_logistic(features, truth, worth, 0.01, offsets)
    return weights


def _proposals(
    library: LabelledFaces, run: Run, labels: Ints, weights: Floats
) -> Iterable[tuple[Floats, ...]]:
    partition, count = run.partition(), len(labels)
    partition.follow(labels)
    lives = Lives(run, run.calibration.embed(run.faces.vectors), partition, np.ones(count, bool))
    lives.weights = weights
    people = np.where(library.people == NOBODY, -1 - np.arange(count), library.people)
    is_relative = ~np.isnan(_ages_of_faces(library))
    for floor in FLOORS:
        while len(pairs := lives.propose(floor)):
            pieces = lives.pieces()
            names, kinship, sizes = pool(is_relative[:, None].astype(np.float32), pieces)
            places = np.searchsorted(names, pairs)
            truth = [np.equal.outer(*(people[pieces == one] for one in p)).mean() for p in pairs]
            worth = np.sqrt(sizes[places].min(axis=1) / min(count, FULL_LIBRARY))
            if is_relative.any() and not is_relative.all():
                worth *= np.where(kinship[places].any(axis=(1, 2)), RELATIVE_WORTH, OTHERS_WORTH)
            yield *lives.describe(pairs), np.array(truth), worth
            lives.settle(pairs, np.array([partition.join(*pair) for pair in pairs.tolist()]))


def _ages_of_faces(labelled: LabelledFaces) -> Floats:
    return np.where(labelled.people == NOBODY, np.nan, labelled.ages[labelled.pictures])
