"""Fit a Calibration by watching `auto` at work on libraries drawn from labelled sets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from clustering import undecided
from clustering.agglomerative import agglomerate
from clustering.calibration import Calibration, dots
from clustering.methods.auto import first_linkage
from clustering.odds import CLEAR, USUAL_COHESION, caution, crowding, likeness_features, pool, shots
from clustering.run import Run
from clustering.training.families import (
    RELATIVES,
    dated,
    family_library,
    misdated,
    once_each,
    undated,
)
from clustering.training.labelled import LabelledFaces, combine
from clustering.training.lives import fit_ages, fit_lives
from clustering.training.logistic import fit_logistic
from clustering.training.whitening import fit_whitening
from clustering.training.words import fit_language
from clustering.types import Floats, Ints, quiet

DRAWS = 6
FIRST_GUESS = np.array([18, 14, 0, 0, -6, 0], np.float32)
LIBRARIES_WITH_EVIDENCE = 48
EVIDENCE_PRIOR = np.array([0.3, 0.15, -0.3, 0.15, -0.15], np.float32)
"""Undecided pairs are few, so their fit is drawn towards "more alike, more likely the same"."""

Library = tuple[LabelledFaces, Calibration]


def calibrate(varied: Sequence[LabelledFaces], studio: Sequence[LabelledFaces]) -> Calibration:
    """Fit on sets in which a person's faces are `varied` and sets taken in one `studio` sitting.

    Only the varied sets shape the whitening; without any, the vectors are left as they are.
    """
    sets = [*varied, *studio]
    size = len(sets[0].found[0].vector)
    words, sentence_counts = fit_language(sets)
    result = Calibration(
        mean=np.zeros(size, np.float32),
        whitening=np.eye(size, dtype=np.float32),
        pair_weights=np.zeros(2, np.float32),
        link_weights=FIRST_GUESS,
        evidence_weights=np.zeros(5, np.float32),
        words=words,
        sentence_counts=sentence_counts,
    )
    libraries = list(_libraries(sets, result, len(varied)))
    result = replace(result, pair_weights=_fit_pairs(libraries))
    for _ in range(2):  # The second time, on the decisions that the first fit leads to.
        result = replace(result, link_weights=_fit_links(libraries, result))
    result = replace(result, evidence_weights=_fit_evidence(libraries, result))
    return _whitened(result, varied)


def with_lives(
    fit: Calibration, ageing: LabelledFaces, adults: LabelledFaces, others: Sequence[LabelledFaces]
) -> Calibration:
    """Add what `lives` needs. `others` are a set of studio portraits and one of group photos."""
    weights = fit_lives(_families(fit, ageing, adults, *others))
    return replace(fit, age_weights=fit_ages([ageing]), life_weights=weights)


def _families(
    fit: Calibration,
    ageing: LabelledFaces,
    adults: LabelledFaces,
    studio: LabelledFaces,
    crowd: LabelledFaces,
) -> Iterator[Library]:
    """Libraries of every shape, with right, wrong and no dates, whose relatives are new to it."""
    random = np.random.default_rng(0)
    for _ in range(2 * DRAWS):
        seen, unseen = np.array_split(random.permutation(np.unique(ageing.truth)), 2)
        space = _whitened(fit, [ageing.of_people(seen), adults])
        space = replace(space, age_weights=fit_ages([ageing.of_people(seen)]))
        classmates = once_each(ageing, np.setdiff1d(ageing.truth, unseen[:RELATIVES]), random)
        relatives = combine([ageing.of_people(unseen[:RELATIVES]), classmates])
        family = family_library(relatives, adults, [crowd], random)
        households = [random.permutation(unseen)[: random.integers(2, 8)] for _ in range(3)]
        small = [dated(ageing.of_people(people), random) for people in (unseen, *households)]
        for library in (family, *small):
            variants = library, misdated(library, 1 / 3, random), undated(library)
            for variant in variants if library is family else [variants[random.integers(3)]]:
                yield variant, space
        yield studio, space


def _whitened(calibration: Calibration, sets: Sequence[LabelledFaces]) -> Calibration:
    if not sets:
        return calibration
    mean, whitening = fit_whitening(sets)
    return replace(calibration, mean=mean, whitening=whitening)


def _libraries(sets: Sequence[LabelledFaces], base: Calibration, varied: int) -> Iterator[Library]:
    """Households, crowds and mixtures, each with a whitening that has not seen its people."""
    random = np.random.default_rng(0)
    for _ in range(DRAWS):
        halves = [np.array_split(random.permutation(np.unique(one.truth)), 2) for one in sets]
        seen = [one.of_people(half[0]) for one, half in zip(sets, halves, strict=True)]
        space = _whitened(base, seen[:varied])
        households, crowds = [], []
        for one, (_, unseen) in zip(sets, halves, strict=True):
            crowds.append(one.of_people(unseen if varied else one.truth, bystanders=False))
            for _ in range(4):
                people = random.permutation(unseen)[: random.integers(2, 8)]
                households.append(one.of_people(people, bystanders=False))
        for library in (*crowds, *households, combine([households[0], *crowds[1:]])):
            yield library, space


def _runs(libraries: Sequence[Library], fit: Calibration) -> Iterator[tuple[Run, Floats, Ints]]:
    for labelled, space in libraries:
        calibration = replace(fit, mean=space.mean, whitening=space.whitening)
        run = Run(labelled.faces, calibration)
        yield run, calibration.embed(run.faces.vectors), labelled.people


def _fit_pairs(libraries: Sequence[Library]) -> Floats:
    """With both kinds of pair weighted the same, the log odds are the log-likelihood ratio."""
    same, different = [], []
    for labelled, space in libraries:
        points, people = space.embed(labelled.faces.vectors)[:200], labelled.people[:200]
        first, second = np.triu_indices(len(points), 1)
        cosines = (points @ points.T)[first, second]
        same.append(cosines[people[first] == people[second]])
        different.append(cosines[people[first] != people[second]])
    kinds = np.concatenate(different), np.concatenate(same)
    counts, cosines = [len(kind) for kind in kinds], np.concatenate(kinds)
    features = np.column_stack([cosines, np.ones_like(cosines)])
    return fit_logistic(features, np.repeat([0, 1], counts), 1 / np.repeat(counts, counts), 1e-6)


def _fit_links(libraries: Sequence[Library], fit: Calibration) -> Floats:
    """Record every merge proposed, down to well below the floor, with how right it was."""
    features, truth, weights, offsets = [], [], [], []
    for run, points, people in _runs(libraries, fit):
        partition = run.partition()
        linkage = first_linkage(run, points, partition)
        identities = np.equal.outer(people, np.unique(people)).astype(np.float32)
        for floor in (CLEAR, 0, -CLEAR, -2 * CLEAR):
            while len(pairs := linkage.propose(floor)):
                names, means, sizes = pool(points, linkage.pieces())
                places = np.searchsorted(names, pairs)
                library = np.full(len(pairs), linkage.odds.cohesion - USUAL_COHESION)
                features.append(np.column_stack([likeness_features(*means[places.T]), library]))
                offsets.append(-crowding(shots(means, sizes)[places], partition.count))
                truth.append(dots(*pool(identities, linkage.pieces())[1][places.T]))
                weights.append(np.sqrt(sizes[places].min(axis=1) / len(points)))
                linkage.settle(pairs, np.array([partition.join(*pair) for pair in pairs.tolist()]))
            if floor == CLEAR:
                linkage.adapt()
    return fit_logistic(
        np.vstack(features), np.hstack(truth), np.hstack(weights), 0.01, np.hstack(offsets)
    )


def _fit_evidence(libraries: Sequence[Library], fit: Calibration) -> Floats:
    """What the pixels add to the vectors' odds, on the very pairs that `auto` would measure."""
    terms, truth, offsets = [], [], []
    for run, points, people in _runs(libraries[:LIBRARIES_WITH_EVIDENCE], fit):
        partition = run.partition()
        linkage = first_linkage(run, points, partition)
        agglomerate(linkage, partition, CLEAR, quiet)
        linkage.adapt()
        pairs, faces, measured = undecided.gather(run, points, linkage, partition)
        names, means, sizes = pool(points, linkage.pieces())
        places = np.searchsorted(names, pairs)
        first, second = means[places.T]
        odds = linkage.odds.between(first, second, sizes[places], partition.count)
        terms.append(measured)
        truth.append(np.equal(*people[faces.T]))
        offsets.append(odds + caution(shots(means, sizes)[places]))
    offset = np.hstack(offsets) + np.vstack(terms) @ EVIDENCE_PRIOR
    weights = np.ones(len(offset))
    return EVIDENCE_PRIOR + fit_logistic(np.vstack(terms), np.hstack(truth), weights, 150, offset)
