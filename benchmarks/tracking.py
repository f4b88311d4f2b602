"""Whether tracks find each appearance, keep to one person and join that person's photos.

python -m benchmarks.tracking MODELS_FOLDER FACES_FOLDER...

The clips are composed (see `composing`) from half of each person's pictures. The other half are
the library's photos.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import clustering
from benchmarks import composing
from benchmarks.composing import Shot
from clustering.faces import FaceModels, FoundFace, load_models
from clustering.faces.track_constraints import sharing_frames, weigh
from clustering.faces.tracking import Track, follow
from clustering.types import Picture
from photoapp.library.media.video.footage import open_footage
from photoapp.library.media.video.shape import shape_of
from photoapp.videos.looking import looks_at

CLIPS, CLIP_SECONDS, SIZE = 3, 60, (960, 540)
MOST_PEOPLE = 20


def tracks_in(path: Path, models: FaceModels, stereo: str = "") -> list[Track]:
    with open_footage(path) as footage:
        looks = looks_at(footage, shape_of(footage, stereo))
        return list(follow(looks, models, lambda picture, box: picture[:1, :1].copy()))


def as_faces(found: Sequence[FoundFace], quality: Sequence[float], model: str) -> clustering.Faces:
    return clustering.Faces(
        vectors=np.array([face.vector for face in found]),
        model=model,
        quality=np.array(quality, np.float32),
        chips=lambda rows: [found[row].chip for row in rows],
    )


def measure(
    photos: dict[int, list[Picture]], clips: dict[Path, list[Shot]], models: FaceModels
) -> str:
    found, owners = [], []
    for person, pictures in photos.items():
        for faces in filter(None, map(models.find, pictures)):
            found.append(max(faces, key=lambda face: face.box[2]))
            owners.append(person)
    quality = [face.quality for face in found]
    together: list[list[int]] = []
    sightings: dict[int, Counter[int]] = defaultdict(Counter)
    mixed = strays = 0
    for path, shots in clips.items():
        tracks, first = tracks_in(path, models), len(found)
        for row, track in enumerate(tracks, first):
            seen = list(filter(None, (composing.who_is_at(shots, *step) for step in track.path)))
            mixed += len({appearance.person for appearance in seen}) > 1
            strays += not seen
            for appearance in seen:
                sightings[id(appearance)][row] += 1
        found += [track.face for track in tracks]
        described = as_faces(found[first:], [face.quality for face in found[first:]], models.name)
        quality += weigh(described.vectors, described.quality, models.name).tolist()
        spans = [(track.start, track.end) for track in tracks]
        together += [[first + index for index in group] for group in sharing_frames(spans)]

    constraints = clustering.Constraints(presumed_different=together)
    groups = clustering.cluster(as_faces(found, quality, models.name), constraints).tolist()
    whose = {
        group: Counter(o for o, g in zip(owners, groups, strict=False) if g == group).most_common(1)
        for group in set(groups) - {clustering.NOBODY}
    }
    appearances = [one for shots in clips.values() for shot in shots for one in shot.appearances]
    joined = wrong = 0
    for appearance in appearances:
        # An appearance is judged by the track that holds most of it.
        for row, _ in sightings[id(appearance)].most_common(1):
            for person, _ in whose.get(groups[row], []):
                joined += person == appearance.person
                wrong += person != appearance.person
    return (
        f"{len(appearances)} appearances, {sum(map(bool, sightings.values()))} found, "
        f"{joined} ({joined / len(appearances):.1%}) joined to their photos, {wrong} to another's; "
        f"{len(found) - len(owners)} tracks, {mixed} of two people, {strays} of nobody"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=100)
    arguments = parser.parse_args()
    both = [load_models(name, arguments.models) for name in ("sface", "builtin")]
    for folder in arguments.folders:
        photos, heads = composing.split_people(folder, both[0], MOST_PEOPLE)
        with TemporaryDirectory() as scratch:
            clips = {}
            for seed in range(arguments.seed, arguments.seed + CLIPS):
                shots = composing.script(heads, CLIP_SECONDS, seed)
                frames = composing.film(shots, *SIZE)
                clips[composing.write(Path(scratch, f"{seed}.mp4"), frames)] = shots
            for models in both:
                print(f"{folder.name}, {models.name}: {measure(photos, clips, models)}", flush=True)
