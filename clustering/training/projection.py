"""The projection from dense SIFT to the built-in models' vectors."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.linalg import eigh

from clustering.calibration import normalise
from clustering.faces.builtin import project
from clustering.faces.dense_sift import dense_sift
from clustering.similarity.evidence import decode
from clustering.training.labelled import LabelledFaces, combine
from clustering.training.lighting import relit
from clustering.training.whitening import within_person_scatter
from clustering.types import Floats

DIMENSIONS = 200
LAMPS_A_FACE = 3
LIGHT_WEIGHT = 4
"""How much more a change of light is damped than the differences between a person's photos."""


def fit_projection(sets: Sequence[LabelledFaces]) -> Floats:
    """The directions in which faces vary most, relative to what photos and lamps do to one person.

    No principal components are taken first: they would drop much of what tells light from face.
    """
    everyone = combine(sets)
    faces = everyone.of_people(everyone.truth, bystanders=False)
    features = _features(faces)
    mean = features.mean(axis=0)
    total = (features - mean).T @ (features - mean) / len(features)
    within = within_person_scatter(features, faces.people)
    ridge = np.eye(len(mean), dtype=np.float32) * within.diagonal().mean()
    nuisance = within + ridge + LIGHT_WEIGHT * _light_scatter(faces, features)
    matrix = eigh(total, nuisance, subset_by_index=(len(mean) - DIMENSIONS, len(mean) - 1))[1]
    return np.vstack([matrix, -mean @ matrix]).astype(np.float32)


def _light_scatter(faces: LabelledFaces, features: Floats) -> Floats:
    """How lamps move the features. It is not centred: what they do to everybody matters most."""
    random = np.random.default_rng(0)
    moves = np.concatenate(
        [
            np.array([dense_sift(relit(decode(face.chip), random)) for face in faces.found])
            - features
            for _ in range(LAMPS_A_FACE)
        ]
    )
    return moves.T @ moves / len(moves)


def projected(faces: LabelledFaces, projection: Floats) -> LabelledFaces:
    """The same faces, described through another projection."""
    vectors = normalise(project(_features(faces), projection))
    found = [replace(face, vector=new) for face, new in zip(faces.found, vectors, strict=True)]
    return replace(faces, found=found)


def _features(faces: LabelledFaces) -> Floats:
    return np.array([dense_sift(decode(face.chip)) for face in faces.found])
