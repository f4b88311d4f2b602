"""Measure pairs of chips once, keep the result, and turn it into terms of the log odds."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from clustering.calibration import Calibration
from clustering.faces.geometry import CHIP_SIZE
from clustering.similarity import language
from clustering.similarity.mutual_information import Colours
from clustering.similarity.sift import Keypoints
from clustering.types import EvidenceStore, Faces, Floats, Ints, Picture, Progress

RECORD = np.dtype([("measured", "?"), ("sentence", "u1", 3), ("grey", "?"), ("information", "<f4")])
Records = NDArray[Any]

BATCH = 64
STAGE = "Comparing faces closely"


def measure(
    faces: Faces, pairs: Ints, words: Floats, store: EvidenceStore | None, progress: Progress
) -> Records:
    """A RECORD for each of (m, 2) distinct pairs: from the store if it has it, else from chips."""
    pairs = np.sort(pairs, axis=1)
    kept = store.load(pairs) if store is not None and len(pairs) else [None] * len(pairs)
    blank = bytes(RECORD.itemsize)
    records = np.frombuffer(b"".join(record or blank for record in kept), RECORD).copy()
    missing = np.flatnonzero([record is None for record in kept])
    for part in batches(len(missing), progress):
        rows, local = np.unique(pairs[missing[part]], return_inverse=True)
        stored = faces.chips(rows.tolist())
        chips = [decode(chip) for chip in stored]
        fresh = np.zeros(len(local), RECORD)
        fresh["sentence"] = language.sentences(Keypoints(chips).band_sums(local), words)
        fresh["information"], fresh["grey"] = Colours(chips).compare(local)
        fresh["measured"] = np.array([bool(chip) for chip in stored])[local].all(axis=1)
        records[missing[part]] = fresh
        if store is not None:
            done = missing[part][fresh["measured"]]
            store.save(pairs[done], [record.tobytes() for record in records[done]])
    return records


def terms(records: Records, calibration: Calibration) -> Floats:
    """What `evidence_weights` applies to: eq. 9, then a slope and offset for colour and grey."""
    grey = records["grey"]
    information = 20 * (records["information"] - 0.5).clip(max=0.25)
    return records["measured"][:, None] * np.column_stack(
        [
            language.log_ratios(records["sentence"], calibration.sentence_counts).clip(-6, 6),
            *(kind * value for kind in (~grey, grey) for value in (information, 1)),
        ]
    ).astype(np.float32)


def chips_of(faces: Faces, progress: Progress) -> Iterator[Picture]:
    rows = range(len(faces))
    for part in batches(len(rows), progress, "Looking at each face"):
        yield from map(decode, faces.chips(rows[part]))


def batches(count: int, progress: Progress, stage: str = STAGE) -> Iterator[slice]:
    for start in range(0, count, BATCH):
        progress(stage, start, count)
        yield slice(start, start + BATCH)


def decode(chip: bytes) -> Picture:
    """An empty chip, of a face deleted meanwhile, is a blank picture."""
    if not chip:
        return np.zeros((CHIP_SIZE, CHIP_SIZE, 3), np.uint8)
    with Image.open(io.BytesIO(chip)) as image:
        return np.asarray(image.convert("RGB").resize((CHIP_SIZE, CHIP_SIZE)))
