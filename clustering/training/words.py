"""Train the visual words and the two language models (Chu et al., sections 4.1 and 4.2)."""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.vq import kmeans2

from clustering.partition import members
from clustering.similarity import language
from clustering.similarity.evidence import batches, decode
from clustering.similarity.sift import BANDS, Keypoints
from clustering.training.labelled import LabelledFaces
from clustering.training.lighting import relit
from clustering.types import Floats, Ints, quiet

WORDS = 64
MOST_FACES, MOST_OF_ONE_PERSON = 400, 12
DIFFERENT_PAIRS = 4000
RELIT_SHARES = 0.0, 0.6
"""Each set is seen as it is, and again with some faces under a lamp, where matches are fewer."""


def fit_language(sets: Sequence[LabelledFaces]) -> tuple[Floats, Ints]:
    """The words, and the counts of sentences between the same person and different people."""
    sums = [_band_sums(one, share) for one in sets for share in RELIT_SHARES]
    same, different = map(np.concatenate, zip(*sums, strict=True))
    bands = np.concatenate([same, different[: len(same)]]).reshape(-1, same.shape[-1])
    centres, _ = kmeans2(bands[bands.any(axis=1)], WORDS - 1, iter=25, minit="points", rng=0)
    words = np.vstack([np.zeros_like(bands[:1]), centres])
    counts = [
        language.count_sentences(language.sentences(s, words), WORDS) for s in (same, different)
    ]
    return words, np.array(counts, np.int32)


def _band_sums(labelled: LabelledFaces, relit_share: float) -> tuple[Floats, Floats]:
    people = sorted(members(labelled.people), key=len, reverse=True)
    rows = np.concatenate([faces[:MOST_OF_ONE_PERSON] for faces in people])[:MOST_FACES]
    random = np.random.default_rng(0)
    chips = (decode(labelled.found[row].chip) for row in rows)
    keypoints = Keypoints(relit(c, random) if random.random() < relit_share else c for c in chips)
    pairs = np.column_stack(np.triu_indices(len(rows), 1))
    is_same = np.equal(*labelled.people[rows[pairs.T]])
    sampled = random.permutation(pairs[~is_same])[:DIFFERENT_PAIRS]
    none = np.empty((0, BANDS, 129), np.float32)
    same, different = (
        np.concatenate([none, *(keypoints.band_sums(kind[b]) for b in batches(len(kind), quiet))])
        for kind in (pairs[is_same], sampled)
    )
    return same, different
