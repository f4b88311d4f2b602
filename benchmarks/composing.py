"""Clips composed from labelled photos, in which it is known who is where in every frame.

Heads are cut out and moved over a panning backdrop. They drift, sway, grow, cross, come and go, and
most turn into another photo of the same person midway. Some cuts swap the people and keep
everything else, which no shot detector can see.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import av
import cv2
import numpy as np
from numpy.typing import NDArray

from clustering.faces import FaceModels, geometry
from clustering.training.labelled import pictures_of
from clustering.types import Picture

RATE = 25
HEAD_SIDE, FACE_SIDE = 224, 140
DISPARITY = 0.12  # Of a face's size.

Point = NDArray[np.float64]


@dataclass(frozen=True)
class Appearance:
    person: int
    heads: Sequence[Picture]
    start: float
    end: float
    source: Point  # Fractions of the frame.
    target: Point
    size: float  # Of the face, as a fraction of the frame's height.

    def progress(self, seconds: float) -> float:
        return (seconds - self.start) / (self.end - self.start)

    def centre(self, seconds: float) -> Point:
        return self.source + self.progress(seconds) * (self.target - self.source)


@dataclass(frozen=True)
class Shot:
    start: float
    end: float
    backdrop: int  # A seed.
    appearances: list[Appearance]

    def present(self, seconds: float) -> list[Appearance]:
        return [one for one in self.appearances if one.start <= seconds < one.end]


def split_people(
    folder: Path, models: FaceModels, most: int, among: Container[int] | None = None
) -> tuple[dict[int, list[Picture]], dict[int, list[Picture]]]:
    """For each person with six pictures or more: half as they are, and the heads of the others."""
    pictures = defaultdict(list)
    for person, picture in pictures_of(folder):
        if among is None or person in among:
            pictures[person].append(picture)
    photos, heads = {}, {}
    for person in [person for person in pictures if len(pictures[person]) >= 6][:most]:
        photos[person] = pictures[person][0:10:2]
        found = (cut_out(picture, models) for picture in pictures[person][1:10:2])
        heads[person] = [head for head in found if head is not None]
    return photos, {person: theirs for person, theirs in heads.items() if theirs}


def cut_out(picture: Picture, models: FaceModels) -> Picture | None:
    if not (faces := models.find(picture)):
        return None
    centre, extent = geometry.to_pixels(max(faces, key=lambda face: face.box[2]).box, picture)
    transform = geometry.centred(centre, FACE_SIDE / extent.max(), 0, HEAD_SIDE)
    return geometry.warp(picture, transform, HEAD_SIDE, extend=True)


def script(
    heads: dict[int, list[Picture]], seconds: float, seed: int, least: int = 1
) -> list[Shot]:
    """Shots of two to six seconds, with `least` to three people in each."""
    random = np.random.default_rng(seed)
    shots: list[Shot] = []
    while (start := shots[-1].end if shots else 0) < seconds:
        end = start + round(random.uniform(2, 6) * RATE) / RATE
        people = random.choice(list(heads), random.integers(least, 4), replace=False).tolist()
        lanes = (np.arange(len(people)) + 0.5) / len(people)
        arrivals = random.permutation(lanes) if random.random() < 0.3 else lanes
        appearances = []
        for person, lane, arrival in zip(people, lanes, arrivals, strict=True):
            late, early = random.uniform(0, (end - start - 1.5) / 2, 2) * (random.random(2) < 0.25)
            turns = [heads[person][i] for i in random.integers(len(heads[person]), size=2)]
            source, target = [[lane, 0.5], [arrival, 0.5]] + random.uniform(-1, 1, (2, 2)) * [
                0.05,
                0.25,
            ]
            size = random.uniform(0.12, 0.3)
            appearances.append(
                Appearance(person, turns, start + late, end - early, source, target, size)
            )
        backdrop = int(random.integers(1 << 30))
        if shots and random.random() < 0.25:
            backdrop = shots[-1].backdrop
            for index, before in enumerate(shots[-1].appearances[: len(appearances)]):
                appearances[index] = replace(
                    appearances[index], source=before.target, size=before.size
                )
        shots.append(Shot(start, end, backdrop, appearances))
    return shots


def film(shots: Sequence[Shot], width: int, height: int, eye: int = 0) -> Iterator[Picture]:
    """The frames. `eye` 1 is a stereo camera's second: near faces shift, and it is dimmer."""
    for shot in shots:
        colours = np.random.default_rng(shot.backdrop).integers(30, 226, (6, 14, 3), np.uint8)
        scenery = cv2.resize(colours, (width * 3 // 2, height), interpolation=cv2.INTER_CUBIC)
        grain = np.random.default_rng(eye).integers(0, 12, scenery.shape, np.uint8)
        scenery = cv2.add(scenery, grain)
        for index in range(round(shot.start * RATE), round(shot.end * RATE)):
            seconds = index / RATE
            pan = round(width / 4 * (1 + np.sin(seconds / 3)))
            frame = np.array(scenery[:, pan : pan + width], np.uint8)
            for appearance in shot.present(seconds):
                _draw(frame, appearance, seconds, eye)
            yield np.asarray(cv2.convertScaleAbs(frame, alpha=0.92)) if eye else frame


def _draw(frame: Picture, who: Appearance, seconds: float, eye: int) -> None:
    progress = who.progress(seconds)
    blend = float(np.interp(progress, [0.45, 0.55], [0, 1]))
    head = cv2.addWeighted(who.heads[0], 1 - blend, who.heads[1], blend, 0)
    size = who.size * frame.shape[0] * (1 + 0.15 * np.sin(np.pi * progress))
    side = round(size * HEAD_SIDE / FACE_SIDE)
    sway = 0.2 * np.sin(1.5 * seconds + who.person)
    transform = geometry.centred(np.full(2, HEAD_SIDE / 2), size / FACE_SIDE, sway, side)
    patch = geometry.warp(np.asarray(head), transform, side, extend=True)
    across, down = np.meshgrid(*[np.linspace(-1, 1, side, dtype=np.float32)] * 2)
    opacity = np.clip((1 - np.hypot(across / 0.8, down)) * 8, 0, 1)

    centre = who.centre(seconds) * frame.shape[1::-1] - [eye * DISPARITY * size, 0]
    left, top = np.round(centre - side / 2).astype(int)
    region = frame[max(top, 0) : top + side, max(left, 0) : left + side]
    inside = np.s_[max(-top, 0) :, max(-left, 0) :]
    fit = np.s_[: region.shape[0], : region.shape[1]]
    weights = np.ascontiguousarray(opacity[inside][fit])
    region[:] = cv2.blendLinear(patch[inside][fit], region, weights, 1 - weights)


def write(path: Path, frames: Iterable[Picture], **x264: str) -> Path:
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libx264", RATE, {"preset": "ultrafast"} | x264)
        stream.cctx.thread_count = 1
        for frame in frames:
            if not stream.cctx.is_open:
                stream.cctx.height, stream.cctx.width = frame.shape[:2]
            container.mux(stream.encode(av.VideoFrame.from_ndarray(frame, "rgb24")))
        container.mux(stream.encode(None))
    return path


def who_is_at(shots: Sequence[Shot], seconds: float, box: Sequence[float]) -> Appearance | None:
    """The appearance whose face's centre is in the box. Of several, the one in front."""
    seconds += 0.5 / RATE
    x, y, width, height = box
    middle, reach = np.array([x + width / 2, y + height / 2]), np.array([width, height]) / 2
    shot = next(shot for shot in shots if seconds < shot.end)
    distances = [
        (float(np.abs((one.centre(seconds) - middle) / reach).max()), depth, one)
        for depth, one in enumerate(shot.present(seconds - 0.5 / RATE))
    ]
    # A head whose centre lies this close hides the faces behind it.
    hiding = [one for distance, _, one in distances if distance < 0.5]
    nearest = min(distances, key=lambda entry: entry[:2], default=None)
    return hiding[-1] if hiding else nearest[2] if nearest and nearest[0] < 1 else None
