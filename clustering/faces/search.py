"""Where to point YuNet: a cheap sweep of the whole picture, then a close look at each find."""

import math
from dataclasses import replace

import numpy as np

from clustering.faces.geometry import Points, apply, centred, invert, resize, scale_of, unturn, warp
from clustering.faces.yunet import GRID, Detection, YuNet, strongest
from clustering.types import Picture

SWEEP_SIDE = 640
CLOSE_UP_SIDE = 160  # Brings a face that fills the frame into the network's range.
CROWD_SIDE = 1280
SIDEWAYS_SIDE = 256
CROWD_FACE = 28  # Faces this small in the sweep suggest that smaller ones were missed.
CROWD_MARGIN = 2  # How far above and below those to look, in faces of that size.
SMALLEST_FACE = 20  # In the picture's own pixels. Nobody could name anything smaller.

LOOK_SIZE, LOOK_FACE = 160, 88  # A close look is a square crop with the face at this size.

WORTH_A_LOOK = 0.4
FACE = 0.72
CERTAIN = 0.88


def find_faces(network: YuNet, picture: Picture) -> list[Detection]:
    """The faces of a picture, which may have been scanned on its side or upside down."""
    small = resize(picture, min(SWEEP_SIDE, max(*picture.shape[:2], CLOSE_UP_SIDE)))
    faces = _search(network, picture, small, 0)
    if _best_score(faces) < CERTAIN:
        tiny = resize(small, SIDEWAYS_SIDE)
        glimpses = {
            turns: _best_score(_sweep(network, picture, tiny, SIDEWAYS_SIDE, turns))
            for turns in (1, 2, 3)
        }
        turns = max(glimpses, key=glimpses.__getitem__)
        if glimpses[turns] >= max(FACE, _best_score(faces)):
            turned = _search(network, picture, small, turns)
            if _best_score(turned) >= CERTAIN:
                faces = strongest(faces + turned)
    return faces


def look(
    network: YuNet, picture: Picture, centre: Points, size: float, tilt: float
) -> Detection | None:
    """Detect again in a level crop of a standard size, where landmarks are most exact."""
    transform = centred(centre, LOOK_FACE / size, tilt, LOOK_SIZE)
    here = [
        found
        for found in network.detect(warp(picture, transform, LOOK_SIZE), WORTH_A_LOOK)
        if np.abs(found.centre - LOOK_SIZE / 2).max() < 0.3 * LOOK_FACE
        and found.size > 0.4 * LOOK_FACE
    ]
    if not here:
        return None
    best = max(here, key=lambda found: found.score)
    agreeing = [found.landmarks for found in here if found.score > best.score - 0.05]
    return replace(best, landmarks=np.mean(agreeing, axis=0)).moved(invert(transform))


def _search(network: YuNet, picture: Picture, small: Picture, turns: int) -> list[Detection]:
    side, full_side = max(small.shape[:2]), max(picture.shape[:2])
    candidates = _sweep(network, picture, small, side, turns)
    tiny = CROWD_FACE * full_side / side
    if full_side > side and any(c.size < tiny and c.score >= FACE for c in candidates):
        crowd = np.array([c.centre for c in candidates if c.size < tiny])
        candidates += _sweep_crowd(network, picture, crowd, CROWD_MARGIN * tiny, turns)
    if side > 2 * CLOSE_UP_SIDE:
        candidates += _sweep(network, picture, small, CLOSE_UP_SIDE, turns)
    faces = []
    for candidate in strongest([c for c in candidates if c.size >= SMALLEST_FACE]):
        closer = look(network, picture, candidate.centre, candidate.size, candidate.tilt)
        if closer and 0.75 * closer.score + 0.25 * candidate.score >= FACE:
            faces.append(replace(candidate, landmarks=closer.landmarks, score=closer.score))
    return faces


def _sweep(
    network: YuNet, picture: Picture, source: Picture, side: int, turns: int
) -> list[Detection]:
    """One pass over a copy of the picture, after quarter turns to the left."""
    view = np.rot90(resize(source, side), turns)
    back = unturn(view, picture, turns)
    return [found.moved(back) for found in strongest(network.detect(view, WORTH_A_LOOK))]


def _sweep_crowd(
    network: YuNet, picture: Picture, centres: Points, margin: float, turns: int
) -> list[Detection]:
    """A finer pass over the rows around some small faces: people as far away stand level."""
    view = np.rot90(resize(picture, min(CROWD_SIDE, max(picture.shape[:2]))), turns)
    back = unturn(view, picture, turns)
    rows, margin = apply(invert(back), centres)[:, 1], margin / scale_of(back)
    # Cut along the network's own grid, so that it answers as it would for the whole picture.
    top = max(int(rows.min() - margin), 0) // GRID * GRID
    bottom = math.ceil((rows.max() + margin) / GRID) * GRID
    back[:, 2] += top * back[:, 1]
    found = strongest(network.detect(view[top:bottom], WORTH_A_LOOK))
    return [each.moved(back) for each in found]


def _best_score(detections: list[Detection]) -> float:
    return max((found.score for found in detections), default=0.0)
