"""Table 2 of Orfanidis, Nikolaidis and Pitas on stereo clips, and the constraints that come free.

python -m benchmarks.stereo_paper MODELS_FOLDER FACES_FOLDER

The three films are composed (see `composing`), from casts as large as the paper's. Each facial
image is a vertex, as there. The tracker, the detector and the stereo matcher supply constraints
from the pictures alone, mistakes included.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks import composing
from benchmarks.all_pairs import mutual_information
from benchmarks.ncut_paper import DRAWS, SHARES, random_constraints
from benchmarks.tables import print_table
from clustering.calibration import shipped
from clustering.candidates import Candidates
from clustering.faces import Bounds, FaceModels, FoundFace, load_models
from clustering.faces.shots import Look
from clustering.faces.stereo import match_views
from clustering.faces.tracking import follow
from clustering.methods import ncut
from clustering.metrics import score
from clustering.ncut import Rule
from clustering.run import Run
from clustering.training.labelled import LabelledFaces
from clustering.types import Constraints, Picture
from photoapp.formats.geometry import SIDES
from photoapp.formats.video.footage import open_footage
from photoapp.formats.video.shape import shape_of
from photoapp.videos.looking import looks_at

CASTS = (14, 9, 4)
SECONDS, SIZE = 75, (640, 360)
CHANNELS = {"left": (0,), "right": (1,), "both": (0, 1)}

Key = tuple[int, float, Bounds]
"""A facial image's eye, time and place."""


@dataclass
class Film:
    faces: dict[Key, FoundFace]
    people: dict[Key, int]
    tracks: list[list[Key]]
    pairs: list[list[Key]]


class Remembering:
    """Face models that search a picture once, for the tracker and for the experiment."""

    def __init__(self, models: FaceModels) -> None:
        self.name, self.describe, self._models = models.name, models.describe, models
        self._found: dict[int, list[FoundFace]] = {}

    def find(self, picture: Picture) -> list[FoundFace]:
        if id(picture) not in self._found:
            self._found[id(picture)] = self._models.find(picture)
        return list(self._found[id(picture)])


def watch(looks: Sequence[Look], shots: Sequence[composing.Shot], models: FaceModels) -> Film:
    film = Film({}, {}, [], [])
    for look in looks:
        left, right = views = [models.find(view) for view in look.views]
        for eye, faces in enumerate(views):
            for face in faces:
                x, y, w, h = face.box
                as_seen_left = x + eye * composing.DISPARITY * h * SIZE[1] / SIZE[0], y, w, h
                if who := composing.who_is_at(shots, look.seconds, as_seen_left):
                    key = eye, look.seconds, face.box
                    film.faces[key], film.people[key] = face, who.person
        film.pairs += [
            [(0, look.seconds, left[mine].box), (1, look.seconds, right[theirs].box)]
            for mine, theirs in match_views(left, right, models.name)
        ]
    for eye in (0, 1):
        one_eyed = (replace(look, views=[look.views[eye]]) for look in looks)
        tracks = follow(one_eyed, models, lambda picture, box: picture)
        film.tracks += [[(eye, *step) for step in track.path] for track in tracks]
    return film


def experiment(film: Film, eyes: Sequence[int], model: str) -> dict[str, float]:
    row = {key: index for index, key in enumerate(key for key in film.faces if key[0] in eyes)}
    truth = np.array([film.people[key] for key in row])
    labelled = LabelledFaces(
        [film.faces[k] for k in row],
        model,
        truth,
        np.arange(len(row)),
        truth,
        np.full(len(row), np.nan),
    )
    base = Run(labelled.faces, shipped(model), people=len(np.unique(truth)))
    similarity = mutual_information(base)

    def f_measure(constraints: Constraints, rule: Rule = "gap") -> float:
        candidates = Candidates(replace(base, constraints=constraints), all_pairs=True)
        groups = ncut.group_by_similarity(candidates, similarity, rule)
        return score(truth, groups)["f_measure"]

    def rows(sets: Sequence[Sequence[Key]]) -> list[list[int]]:
        present = ([row[key] for key in keys if key in row] for keys in sets)
        return [faces for faces in present if len(faces) > 1]

    results = {"NCut": f_measure(Constraints(), "zero"), "Greatest gap": f_measure(Constraints())}
    for share in SHARES:
        scores = [f_measure(random_constraints(labelled, share, seed)) for seed in range(DRAWS)]
        results[f"{share:.0%}"] = float(np.mean(scores))
    by_frame = defaultdict(list)
    for key in row:
        by_frame[key[:2]].append(key)
    tracks, pairs, frames = rows(film.tracks), rows(film.pairs), rows(list(by_frame.values()))
    results["Tracks"] = f_measure(Constraints(presumed_same=tracks, presumed_different=frames))
    if pairs:
        results["Stereo"] = f_measure(Constraints(presumed_same=pairs))
        free = Constraints(presumed_same=tracks + pairs, presumed_different=frames)
        results["Tracks and stereo"] = f_measure(free)
    return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    models = load_models("sface", arguments.models)
    everyone = list(composing.split_people(arguments.folder, models, max(CASTS))[1].items())
    table = {}
    for number, cast in enumerate(CASTS, 1):
        shots = composing.script(dict(everyone[:cast]), SECONDS, number)
        eyes = (composing.film(shots, *SIZE, eye) for eye in (0, 1))
        with TemporaryDirectory() as scratch:
            path = composing.write(Path(scratch, "3d.mp4"), map(np.hstack, zip(*eyes, strict=True)))
            with open_footage(path) as footage:
                looks = list(looks_at(footage, shape_of(footage, SIDES)))
        film = watch(looks, shots, Remembering(models))
        pairs = [pair for pair in film.pairs if all(key in film.people for key in pair)]
        wrong = sum(film.people[left] != film.people[right] for left, right in pairs)
        print(f"Film {number}: {len(film.faces)} faces, {len(pairs)} stereo pairs, {wrong} wrong")
        for channel, seen_by in CHANNELS.items():
            results = experiment(film, seen_by, models.name)
            name = f"{len(set(film.people.values()))} people, {channel}"
            table[name] = {column: f"{value:.2f}" for column, value in results.items()}
    print_table(table)
