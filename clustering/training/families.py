"""Compose the library that families have: a few relatives over decades, among many strangers."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from clustering.training.labelled import LabelledFaces, combine
from clustering.types import Ints

RELATIVES = 7
FRIENDS, FRIEND_PICTURES = 8, 8
STRANGER_PICTURES, RARE = 1500, 3
LATEST_YEAR = 2025


def family_library(
    relatives: LabelledFaces,
    acquaintances: LabelledFaces,
    crowds: Sequence[LabelledFaces],
    random: np.random.Generator,
) -> LabelledFaces:
    """The relatives' pictures come first. Friends and strangers are drawn from `acquaintances`."""
    counts = np.bincount(acquaintances.truth)
    friends = random.permutation(np.flatnonzero(counts >= FRIEND_PICTURES))[:FRIENDS]
    rare: Ints = random.permutation(np.flatnonzero((counts > 0) & (counts <= RARE)))
    strangers = rare[counts[rare].cumsum() <= STRANGER_PICTURES]
    others = acquaintances.of_people(np.concatenate([friends, strangers]))
    return dated(combine([relatives, others, *crowds]), random)


def once_each(labelled: LabelledFaces, people: Ints, random: np.random.Generator) -> LabelledFaces:
    """Strangers of the relatives' own kind and ages, who are the hardest to tell from them."""
    chosen = [random.choice(np.flatnonzero(labelled.truth == person)) for person in people]
    return labelled.of_pictures(np.isin(np.arange(len(labelled.truth)), chosen))


def dated(library: LabelledFaces, random: np.random.Generator) -> LabelledFaces:
    """Those of known age get a birth year. The rest are photographed within a few years."""
    people, count = library.truth, library.truth.max() + 1
    oldest = np.zeros(count)
    np.fmax.at(oldest, people, library.ages)
    last_seen = LATEST_YEAR - random.uniform(0, 30, count)
    since = np.where(
        np.isnan(library.ages), random.uniform(0, 4, len(people)), oldest[people] - library.ages
    )
    return replace(library, years=(last_seen[people] - since).astype(np.float32))


def misdated(library: LabelledFaces, share: float, random: np.random.Generator) -> LabelledFaces:
    """As a scanner leaves them: a share of the pictures bear one of a few recent days."""
    assert library.years is not None
    days = random.choice(random.uniform(LATEST_YEAR - 15, LATEST_YEAR, 4), len(library.years))
    years = np.where(random.random(len(days)) < share, days, library.years)
    return replace(library, years=years.astype(np.float32))


def undated(library: LabelledFaces) -> LabelledFaces:
    return replace(library, years=None)
