"""Follow faces through a video. A track is one appearance of one person, within one shot.

Place alone never continues a track: every face is compared with the track's best few. So when
people cross, or a cut is missed, a track ends instead of passing to someone else.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from clustering.faces.found import Bounds, FaceModels, FoundFace
from clustering.faces.likeness import assign, likeness, pooled_vector
from clustering.faces.shots import Look
from clustering.faces.stereo import find_in_views
from clustering.types import Floats, Picture

BEST_FEW = 4
PATIENCE_SECONDS = 4  # Someone may look away or be hidden for this long.
NEAR = 1.0  # In face sizes.
POOR, GOOD = 0.2, 0.6  # Qualities.

# The log-likelihood ratio of "same person" that a face needs to continue a track.
ODDS_NEARBY = 3
ODDS_NEARBY_IF_POOR = 0  # A profile or a blur resembles nobody much.
ODDS_ELSEWHERE = 5

Cropper = Callable[[Picture, Bounds], Picture]


@dataclass(frozen=True)
class Glimpse:
    """One of a track's faces, with the crop to show for it."""

    seconds: float
    face: FoundFace
    portrait: Picture


@dataclass
class Track:
    """Two tracks share a frame only if their spans overlap."""

    start: float
    end: float
    path: list[tuple[float, Bounds]] = field(default_factory=list)
    """When and where it was seen."""
    best: list[Glimpse] = field(default_factory=list)
    """The best first."""

    @property
    def last_box(self) -> Bounds:
        return self.path[-1][1]

    @property
    def face(self) -> FoundFace:
        """The best face, with a vector pooled from the best few."""
        return replace(self.best[0].face, vector=pooled_vector([one.face for one in self.best]))

    def extend(self, look: Look, face: FoundFace, crop: Cropper) -> None:
        self.end = look.until
        self.path.append((look.seconds, face.box))
        if len(self.best) < BEST_FEW or face.quality > self.best[-1].face.quality:
            self.best.append(Glimpse(look.seconds, face, crop(look.views[0], face.box)))
            self.best.sort(key=lambda one: -one.face.quality)
            del self.best[BEST_FEW:]


def follow(looks: Iterable[Look], models: FaceModels, crop: Cropper) -> Iterator[Track]:
    """Each track as it ends. Only the open tracks are held, however long the video."""
    for track in _all_tracks(looks, models, crop):
        # One poor sighting is more often a pattern in the wallpaper than a person.
        if len(track.path) > 1 or track.best[0].face.quality > POOR:
            yield track


def _all_tracks(looks: Iterable[Look], models: FaceModels, crop: Cropper) -> Iterator[Track]:
    tracks: list[Track] = []
    for look in looks:
        oldest = np.inf if look.after_cut else look.seconds - PATIENCE_SECONDS
        yield from (track for track in tracks if track.end < oldest)
        tracks = [track for track in tracks if track.end >= oldest]

        faces = find_in_views(look.views, models)
        pairs = dict(assign(_margins(faces, tracks, models.name))) if faces and tracks else {}
        for index, continued in pairs.items():
            tracks[continued].extend(look, faces[index], crop)
        strangers = [face for index, face in enumerate(faces) if index not in pairs]

        # A track whose place is taken ends. Resumed, it would seem to share frames with the
        # newcomer, who may only be the same person seen from another side.
        going_on = []
        for track in tracks:
            lost = track.end < look.seconds
            if lost and any(_distance(track.last_box, face.box) < NEAR for face in strangers):
                yield track
            else:
                going_on.append(track)
        tracks = going_on
        for face in strangers:
            tracks.append(Track(look.seconds, look.until))
            tracks[-1].extend(look, face, crop)
    yield from tracks


def _margins(faces: Sequence[FoundFace], tracks: Sequence[Track], model: str) -> Floats:
    """By how much each face is more like each track than it needs to be."""
    described = [track.face for track in tracks]
    odds = likeness([face.vector for face in faces], [face.vector for face in described], model)
    quality = np.minimum.outer([f.quality for f in faces], [f.quality for f in described])
    nearby = np.interp(quality, [POOR, GOOD], [ODDS_NEARBY_IF_POOR, ODDS_NEARBY])
    distance = np.array([[_distance(t.last_box, face.box) for t in tracks] for face in faces])
    far = np.interp(distance, [NEAR / 2, 2 * NEAR], [0, 1])
    return odds - (nearby + far * (ODDS_ELSEWHERE - nearby))


def _distance(first: Bounds, second: Bounds) -> float:
    """Between two boxes, in their own sizes. Twice the size is as far as a step of 1.4."""
    (here, size), (there, other) = np.reshape(first, (2, 2)), np.reshape(second, (2, 2))
    size, other = size.clip(1e-6), other.clip(1e-6)
    shift = (here - there + (size - other) / 2) / ((size + other) / 2)
    return float(np.hypot(np.linalg.norm(shift), np.log(size / other).sum()))
