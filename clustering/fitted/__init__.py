"""Where the arrays fitted by `python -m clustering.training` are kept."""

from pathlib import Path

FOLDER = Path(__file__).parent
PROJECTION_FILE = FOLDER / "builtin-projection.npy"
CLARITY = FOLDER / "sface-clarity.npy"


def calibration_file(model: str) -> Path:
    return FOLDER / f"{model}-calibration.npz"


def words_beside(calibration: Path) -> Path:
    return calibration.with_stem(calibration.stem.removesuffix("-calibration") + "-words")
