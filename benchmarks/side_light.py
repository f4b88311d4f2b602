"""The built-in models, and `vlm`, on AT&T portraits of which some were lit again from the side."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.studio import ATT_MARKS, Lamp, photograph
from benchmarks.tables import print_table
from benchmarks.vlm_paper import grouped, log_ratio_tables, scored
from clustering import cluster
from clustering.calibration import Calibration, shipped
from clustering.faces import load_models, model_files
from clustering.faces.search import find_faces
from clustering.faces.yunet import YuNet
from clustering.metrics import score
from clustering.run import Run
from clustering.training import labelled
from clustering.training.sets import Sets
from clustering.training.words import fit_language

FOLDER = Path(".cache/side-light")
VLM_PEOPLE = np.arange(20, 40)
"""The other twenty served to choose how `vlm` deals with light."""
FRONT = Lamp(0, 10, fill=0.4)


@dataclass(frozen=True)
class Sitting:
    """Everybody sits under the same ten lamps, which is what makes strangers look alike."""

    name: str
    side_lamps: list[Lamp]
    wall: float

    @property
    def lamps(self) -> list[Lamp]:
        return self.side_lamps + [FRONT] * (10 - len(self.side_lamps))


def both_sides(*angles: tuple[float, float], fill: float) -> list[Lamp]:
    return [Lamp(side * turn, rise, fill) for turn, rise in angles for side in (-1, 1)]


SITTINGS = [
    Sitting("2 of 10, white", both_sides((70, 0), fill=0.02), wall=1),
    Sitting("4 of 10, dark", both_sides((50, 10), (80, 0), fill=0.01), wall=0.03),
    Sitting("6 of 10, white", both_sides((45, 20), (65, 0), (85, 10), fill=0.03), wall=1),
    Sitting("8 of 10, dark", both_sides((35, 15), (50, -10), (70, 30), (90, 0), fill=0.005), 0.03),
    Sitting(
        "10 of 10, grey",
        both_sides((15, 55), (25, -35), (40, 0), (60, 45), (60, -25), fill=0.015),
        wall=0.25,
    ),
]


def compose(sets: Sets) -> Iterator[tuple[str, Path]]:
    """A folder for each sitting, which `manage.py evaluate` can read too."""
    network = YuNet(sets.models / model_files.YUNET.name)
    for seed, sitting in enumerate(SITTINGS):
        folder = FOLDER / sitting.name.replace(",", "").replace(" ", "-")
        random = np.random.default_rng(seed)
        for index, (person, portrait) in enumerate(labelled.pictures_of(sets.folder / "att")):
            faces = find_faces(network, portrait)
            marks = faces[0].landmarks[:3] if faces else ATT_MARKS
            picture = photograph(portrait, marks, sitting.lamps[index % 10], sitting.wall, random)
            (folder / f"{person:02}").mkdir(parents=True, exist_ok=True)
            Image.fromarray(picture).save(folder / f"{person:02}" / f"{index % 10}.png")
        yield sitting.name, folder


def row(faces: labelled.LabelledFaces) -> dict[str, str]:
    groups = cluster(faces.faces, constraints=faces.constraints)
    scores = score(faces.truth, faces.by_picture(groups))
    return {
        name: f"{scores[f'bcubed_{name.lower()}']:.3f}" for name in ("Precision", "Recall", "F")
    }


def vlm_cells(faces: labelled.LabelledFaces, calibration: Calibration) -> dict[str, str]:
    """The paper's accuracy / the F-measure, with the number of people given."""
    faces = faces.of_people(VLM_PEOPLE)
    run = Run(faces.faces, calibration, faces.constraints)
    bigram = log_ratio_tables(run)["bigram"]
    return {
        f"{faces.model}, {name}": "{:.2f} / {:.2f}".format(
            *scored(faces, grouped(run, bigram, len(VLM_PEOPLE), all_pairs))
        )
        for name, all_pairs in (("all pairs", True), ("candidates", False))
    }


def without_att(sets: Sets, model: str) -> Calibration:
    """The shipped calibration, with words and language models that have seen only Caltech."""
    words, counts = fit_language([sets.read("caltech", model)])
    return replace(shipped(model), words=words, sentence_counts=counts)


if __name__ == "__main__":
    chosen = Sets.from_command_line(__doc__)
    folders = dict(compose(chosen))
    by_vlm: dict[str, dict[str, str]] = {name: {} for name in folders}
    for model in ("builtin", "sface"):
        models, calibration = load_models(model, chosen.models), without_att(chosen, model)
        found = {name: labelled.read(folder, models) for name, folder in folders.items()}
        if model == "builtin":
            print_table({name: row(faces) for name, faces in found.items()})
        for name, faces in found.items():
            by_vlm[name] |= vlm_cells(faces, calibration)
    print_table(by_vlm)
