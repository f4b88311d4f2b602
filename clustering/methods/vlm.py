"""Face clustering by a visual language model (Chu, Lee and Yu, 2009), on all pairs."""

import numpy as np
from scipy.special import expit

from clustering import outliers
from clustering.agglomerative import agglomerate
from clustering.hausdorff import HausdorffLinkage
from clustering.odds import pool
from clustering.partition import Partition, in_largest
from clustering.run import Run
from clustering.similarity import language
from clustering.similarity.evidence import batches, chips_of
from clustering.similarity.sift import Keypoints
from clustering.types import NOBODY, Floats, Ints, Mask

OUTLIER_BELOW = 0.0  # log δ in eq. 10.
STRAY_SHARE = 0.12
PRIOR = -3.0  # Log odds that two faces are one person before looking: about 1 in 20.
FARTHEST_MERGE = 0.3  # Where to stop when the number of people is not given.


def group(run: Run) -> Ints:
    return group_by_ratios(run, ratios(run, all_sentences(run)))


def all_sentences(run: Run) -> Ints:
    """The visual sentence of every pair, in the order of `np.triu_indices`."""
    keypoints = Keypoints(chips_of(run.faces, run.progress), run.progress)
    pairs = np.column_stack(np.triu_indices(len(run.faces), 1))
    seen = np.zeros((len(pairs), 3), np.int64)
    for part in batches(len(pairs), run.progress):
        seen[part] = language.sentences(keypoints.band_sums(pairs[part]), run.calibration.words)
    return seen


def ratios(run: Run, sentences: Ints, order: int = 2) -> Floats:
    """The log of eq. 9 as a matrix, with -inf on the diagonal."""
    matrix = np.full((len(run.faces),) * 2, -np.inf, np.float32)
    upper = np.triu_indices(len(matrix), 1)
    matrix[upper] = language.log_ratios(sentences, run.calibration.sentence_counts, order)
    return np.maximum(matrix, matrix.T)


def group_by_ratios(run: Run, log_ratios: Floats) -> Ints:
    """Section 4.3: select outliers, agglomerate the rest, assign the outliers."""
    partition = run.partition()
    units = partition.labels()
    aside = outliers.select(log_ratios, OUTLIER_BELOW) & (np.bincount(units)[units] == 1)
    if len(np.unique(units[~aside])) < (run.people or 1):
        aside[:] = False
    core = np.flatnonzero(~aside)

    # Eq. 13 with the posterior in place of p(S | M1), which barely tells people apart.
    linkage = HausdorffLinkage(expit(-log_ratios[np.ix_(core, core)] - PRIOR), core)
    if run.people:
        aside = _merge_down_to(run.people, run, linkage, partition, aside)
    else:
        agglomerate(linkage, partition, -FARTHEST_MERGE, run.progress)

    loose = np.flatnonzero(aside)
    labels = np.where(aside, NOBODY, partition.labels())
    heads, mean_ratios, _ = pool(np.exp(log_ratios[:, loose]), labels)
    choices = np.tile(heads, (len(loose), 1))
    outliers.assign(partition, loose, choices, mean_ratios.T, 0 if run.people else 0.5)
    return partition.labels()


def _merge_down_to(
    people: int, run: Run, linkage: HausdorffLinkage, partition: Partition, aside: Mask
) -> Mask:
    """Merge until the largest groups hold nearly every face, and return the faces they lack.

    Going on until only `people` groups exist, as the paper does, lets a few stray faces keep
    groups of their own while whole people are forced together.
    """
    while True:
        labels = np.where(aside, NOBODY, partition.labels())
        strays = ~in_largest(labels, people)
        before = partition.count
        if strays[~aside].mean() > STRAY_SHARE:
            agglomerate(linkage, partition, -np.inf, run.progress, until=before - 1)
        if partition.count == before:
            return strays
