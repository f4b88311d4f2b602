"""The recognisers to choose from. The vision libraries are imported only when one is loaded."""

from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name

from clustering import fitted
from clustering.faces import model_files
from clustering.faces.found import FaceModels


@dataclass(frozen=True)
class Recogniser:
    name: str
    """Stored with every vector that it makes."""
    title: str
    models: str
    """The FaceModels class, which is called with the name and the paths of the files."""
    files: tuple[model_files.ModelFile, ...] = ()

    @property
    def calibration_file(self) -> Path:
        return fitted.calibration_file(self.name)

    @property
    def megabytes(self) -> int:
        return round(sum(file.size for file in self.files) / model_files.MEGABYTE)

    def load(self, folder: Path) -> FaceModels:
        import cv2

        cv2.setNumThreads(1)  # Callers run one process for each core.
        model_files.verify(folder, files=self.files)
        return resolve_name(self.models)(self.name, *(folder / file.name for file in self.files))


SFACE = Recogniser(
    "sface", "YuNet and SFace", "clustering.faces.sface:SFaceModels", model_files.FILES
)
BUILTIN = Recogniser("builtin", "Built-in models", "clustering.faces.builtin:BuiltinModels")
RECOGNISERS = {recogniser.name: recogniser for recogniser in (SFACE, BUILTIN)}


def load_models(name: str, folder: Path) -> FaceModels:
    if name not in RECOGNISERS:
        choices = " or ".join(RECOGNISERS)
        raise ValueError(f"There are no face models called {name!r}: choose {choices}.")
    return RECOGNISERS[name].load(folder)
