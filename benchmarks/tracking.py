"""Whether tracks find each appearance, keep to one person and join that person's photos.

python -m benchmarks.tracking FACES_FOLDER MODELS_FOLDER

The clips are composed (see `composing`) from half of each person's pictures. The other half are
the library's photos. Each clip is scored with a calibration that has not seen its people.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

import clustering
from benchmarks import composing
from benchmarks.composing import Shot
from benchmarks.folds import folds
from benchmarks.tables import print_table
from clustering.calibration import Calibration, shipped
from clustering.faces import FaceModels, FoundFace, load_models
from clustering.faces.track_constraints import sharing_frames, weigh
from clustering.faces.tracking import Track, follow
from clustering.training.sets import NAMES, Sets
from clustering.types import Picture
from photoapp.formats.video.footage import open_footage
from photoapp.formats.video.shape import shape_of
from photoapp.videos.looking import looks_at

SECONDS, SIZE = 75, (640, 360)
MOST_PEOPLE = 12


def tracks_in(path: Path, models: FaceModels) -> list[Track]:
    with open_footage(path) as footage:
        looks = looks_at(footage, shape_of(footage, ""))
        return list(follow(looks, models, lambda picture, box: picture[:1, :1].copy()))


def as_faces(found: Sequence[FoundFace], quality: Sequence[float], model: str) -> clustering.Faces:
    return clustering.Faces(
        vectors=np.array([face.vector for face in found]),
        model=model,
        quality=np.array(quality, np.float32),
        chips=lambda rows: [found[row].chip for row in rows],
    )


def measure(
    photos: dict[int, list[Picture]],
    clip: Path,
    shots: Sequence[Shot],
    models: FaceModels,
    calibration: Calibration,
) -> Counter[str]:
    found, owners = [], []
    for person, pictures in photos.items():
        for faces in filter(None, map(models.find, pictures)):
            found.append(max(faces, key=lambda face: face.box[2]))
            owners.append(person)
    with patch("clustering.space.shipped", return_value=calibration):
        tracks = tracks_in(clip, models)
        pooled = [track.face for track in tracks]
        vectors, quality = (
            np.array([f.vector for f in pooled]),
            np.array([f.quality for f in pooled]),
        )
        weighed = weigh(vectors, quality, models.name).tolist()
    library = as_faces(pooled + found, weighed + [face.quality for face in found], models.name)
    together = list(sharing_frames([(track.start, track.end) for track in tracks]))
    constraints = clustering.Constraints(presumed_different=together)
    groups = clustering.cluster(library, constraints, calibration=calibration).tolist()

    photos_in: dict[int, Counter[int]] = defaultdict(Counter)
    for group, owner in zip(groups[len(tracks) :], owners, strict=True):
        if group != clustering.NOBODY:
            photos_in[group][owner] += 1
    appearances = [one for shot in shots for one in shot.appearances]
    counts = Counter({"Appearances": len(appearances), "Tracks": len(tracks)})
    sightings: dict[int, Counter[int]] = defaultdict(Counter)
    for row, track in enumerate(tracks):
        seen = list(filter(None, (composing.who_is_at(shots, *step) for step in track.path)))
        counts["Tracks of two people"] += len({appearance.person for appearance in seen}) > 1
        for appearance in seen:
            sightings[id(appearance)][row] += 1
    for appearance in appearances:
        # An appearance is judged by the track that holds most of it, and a group by its photos.
        for row, _ in sightings[id(appearance)].most_common(1):
            counts["Found"] += 1
            for person, _ in photos_in[groups[row]].most_common(1):
                counts["Joined" if person == appearance.person else "Joined to another"] += 1
    return counts


if __name__ == "__main__":
    sets = Sets.from_command_line(__doc__)
    sface, builtin = (load_models(name, sets.models) for name in ("sface", "builtin"))
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for half, fold in enumerate(islice(folds(sets), 2)):
        for name in NAMES:
            unseen = set(fold.held_out[name].tolist())
            photos, heads = composing.split_people(sets.folder / name, sface, MOST_PEOPLE, unseen)
            shots = composing.script(heads, SECONDS, seed=100 + half)
            with TemporaryDirectory() as scratch:
                clip = composing.write(Path(scratch, "clip.mp4"), composing.film(shots, *SIZE))
                totals[name].update(measure(photos, clip, shots, sface, fold.calibration))
                if name == "att":  # The only set that the built-in models have not seen.
                    counts = measure(photos, clip, shots, builtin, shipped("builtin"))
                    totals["att, built-in models"].update(counts)
    columns = (
        "Appearances",
        "Found",
        "Joined",
        "Joined to another",
        "Tracks",
        "Tracks of two people",
    )
    print_table({name: {key: str(row[key]) for key in columns} for name, row in totals.items()})
