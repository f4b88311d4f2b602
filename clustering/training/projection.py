"""The projection from dense SIFT to the built-in models' vectors."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from clustering.calibration import normalise
from clustering.faces.builtin import dense_sift, project
from clustering.similarity.chips import decode
from clustering.training.labelled import LabelledFaces
from clustering.training.whitening import within_person_scatter
from clustering.types import NOBODY, Floats

DIMENSIONS = 200


def fit_projection(sets: Sequence[LabelledFaces]) -> Floats:
    """Principal components, then within-person whitening."""
    features = [_features(one)[one.people != NOBODY] for one in sets]
    mean = np.concatenate(features).mean(axis=0)
    centred = np.concatenate(features) - mean
    # Subspace iteration: the full decomposition would take a hundred times as long.
    basis = np.random.default_rng(0).standard_normal((len(mean), 2 * DIMENSIONS), np.float32)
    for _ in range(3):
        basis = np.linalg.qr(centred.T @ (centred @ basis))[0]
    basis = basis @ np.linalg.svd(centred @ basis, full_matrices=False)[2][:DIMENSIONS].T

    scatters = [
        within_person_scatter(part @ basis, one.people[one.people != NOBODY])
        for part, one in zip(features, sets, strict=True)
    ]
    spread, axes = np.linalg.eigh(np.average(scatters, 0, [len(part) for part in features]))
    matrix = basis @ axes / np.sqrt(spread + 0.1 * spread.mean())
    return np.vstack([matrix, -mean @ matrix]).astype(np.float32)


def projected(faces: LabelledFaces, projection: Floats) -> LabelledFaces:
    """The same faces, described through another projection."""
    vectors = normalise(project(_features(faces), projection))
    found = [replace(face, vector=new) for face, new in zip(faces.found, vectors, strict=True)]
    return replace(faces, found=found)


def _features(faces: LabelledFaces) -> Floats:
    return np.array([dense_sift(decode(face.chip)) for face in faces.found])
