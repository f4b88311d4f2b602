"""Learn what an unrecognisable face's vector is like, by spoiling clear faces."""

from pathlib import Path

import cv2
import numpy as np

from clustering.faces import clarity, geometry, model_files
from clustering.faces.search import CERTAIN, find_faces
from clustering.faces.sface import TEMPLATE, SFaceModels
from clustering.faces.yunet import YuNet
from clustering.training.labelled import pictures_in
from clustering.training.logistic import fit_logistic
from clustering.types import Floats, Picture

SPOILINGS = 5
LARGE_ENOUGH = 40
STILL_ITSELF = 0.45
"""A spoilt face is unrecognisable once its cosine to the clear one is below this."""


def fit_clarity(photos: Path, models: Path) -> Floats:
    """`photos` need no labels. Their people should be scored nowhere."""
    files = [models / file.name for file in model_files.FILES]
    detector, describer, random = YuNet(files[0]), SFaceModels("", *files), np.random.default_rng(0)
    clear = [
        geometry.warp(
            picture, geometry.fit_similarity(face.landmarks, TEMPLATE), geometry.CHIP_SIZE
        )
        for picture in pictures_in(photos)
        for face in find_faces(detector, picture)
        if face.size >= LARGE_ENOUGH and face.score >= CERTAIN
    ]
    features, is_lost = [], []
    for chip in clear:
        versions = [chip, *(_spoilt(chip, random) for _ in range(SPOILINGS))]
        features.append(clarity.features(np.array([describer.raw_vector(one) for one in versions])))
        directions = features[-1][:, :-2]
        is_lost.append(directions @ directions[0] < STILL_ITSELF)
    truth = np.concatenate(is_lost)
    return fit_logistic(np.vstack(features), truth, np.ones(len(truth)), 0.3)


def _spoilt(chip: Picture, random: np.random.Generator) -> Picture:
    """Shrunk, noisy and compressed, and at times half covered, shaken or dark."""
    pixels = chip.astype(np.float32)
    if random.random() < 0.25:
        edge = random.integers(45, 75)
        covered = slice(edge, None) if random.random() < 0.5 else slice(edge)
        pixels[covered] = random.uniform(0, 255, 3)
    if random.random() < 0.3:
        streak, reach = np.zeros((15, 15), np.float32), random.integers(-6, 7, 2)
        cv2.line(streak, (7 - reach).tolist(), (7 + reach).tolist(), [1])
        pixels = np.asarray(cv2.filter2D(pixels, -1, streak / streak.sum()))
    side = int(np.exp(random.uniform(np.log(7), np.log(48))))
    small = np.asarray(cv2.resize(pixels, (side, side), interpolation=cv2.INTER_AREA))
    small = small * (random.uniform(0.15, 0.6) if random.random() < 0.3 else 1)
    noisy = random.normal(small, random.uniform(0, 5)).clip(0, 255).astype(np.uint8)
    jpeg = cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(50, 95))])[1]
    return np.asarray(cv2.resize(np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)), chip.shape[:2]))
