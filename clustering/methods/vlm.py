"""Face clustering by a visual language model (Chu, Lee and Yu, 2009), on candidate pairs."""

from collections.abc import Callable

import numpy as np
from scipy.special import expit

from clustering import outliers
from clustering.agglomerative import agglomerate
from clustering.candidates import Candidates, Measure
from clustering.hausdorff import HausdorffLinkage
from clustering.partition import in_largest
from clustering.run import Run
from clustering.similarity import language
from clustering.similarity.evidence import batches, chips_of
from clustering.similarity.sift import BANDS, Keypoints
from clustering.types import NOBODY, Floats, Ints, Mask

OUTLIER_BELOW = 0.0  # log δ in eq. 10.
STRAY_SHARE = 0.12
PRIOR = -3.0  # Log odds that two faces are one person before looking: about 1 in 20.
PLAUSIBLE_PRIOR = 0.0  # The same, for a pair that the vectors find plausible.
FARTHEST_MERGE = 0.3  # Where to stop when the number of people is not given.
LEAST_MEAN_RATIO = 0.5  # For an outlier to join a group, likewise.


def group(run: Run) -> Ints:
    sentences, counts = sentence_reader(run), run.calibration.sentence_counts
    return group_by_ratios(
        Candidates(run), lambda pairs: language.log_ratios(sentences(pairs), counts)
    )


def sentence_reader(run: Run) -> Callable[[Ints], Ints]:
    """Find every face's keypoints. The result gives the visual sentences of (m, 2) pairs."""
    keypoints = Keypoints(chips_of(run.faces, run.progress))

    def sentences(pairs: Ints) -> Ints:
        seen = np.zeros((len(pairs), BANDS), np.int64)
        for part in batches(len(pairs), run.progress):
            seen[part] = language.sentences(keypoints.band_sums(pairs[part]), run.calibration.words)
        return seen

    return sentences


def group_by_ratios(candidates: Candidates, log_ratios: Measure) -> Ints:
    """Section 4.3: select outliers, agglomerate the rest, assign the outliers."""
    run, pairs = candidates.run, candidates.pairs()
    partition = run.partition()
    measured = log_ratios(pairs)
    aside = _outliers(run, partition.labels(), pairs, measured)
    core = ~aside[pairs].any(axis=1)
    prior = PLAUSIBLE_PRIOR if candidates.are_plausible else PRIOR
    # Eq. 13 with the posterior in place of p(S | M1), which barely tells people apart.
    linkage = HausdorffLinkage(len(aside), pairs[core], expit(measured[core] + prior))

    def kept() -> Ints:
        """The labels of the faces that need no assigning."""
        labels = np.where(aside, NOBODY, partition.labels())
        return np.where(in_largest(labels, run.people or len(labels)), labels, NOBODY)

    def few_strays() -> bool:
        """Merging down to `people` groups, as the paper does, lets a few stray faces keep groups
        of their own while whole people are forced together."""
        return bool((kept()[~aside] == NOBODY).mean() <= STRAY_SHARE)

    if run.people:
        agglomerate(linkage, partition, -np.inf, run.progress, enough=few_strays)
    else:
        agglomerate(linkage, partition, 1 - FARTHEST_MERGE, run.progress)

    floor = -np.inf if run.people else LEAST_MEAN_RATIO
    candidates.place_loose(partition, kept(), lambda pairs: np.exp(log_ratios(pairs)), floor)
    return partition.labels()


def _outliers(run: Run, units: Ints, pairs: Ints, log_ratios: Floats) -> Mask:
    """Eq. 10, sparing faces that a constraint joins, and all if too few would be left."""
    best = np.full((len(units), 1), -np.inf, np.float32)
    np.maximum.at(best[:, 0], pairs, log_ratios[:, None])
    aside = outliers.select(best, OUTLIER_BELOW) & (np.bincount(units)[units] == 1)
    return aside & (len(np.unique(units[~aside])) >= (run.people or 1))
