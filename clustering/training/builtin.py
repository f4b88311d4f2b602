"""Fit only the built-in models' projection and calibration, and write them to clustering/fitted."""

import numpy as np

from clustering import fitted
from clustering.faces.recognisers import BUILTIN
from clustering.training.projection import fit_projection, projected
from clustering.training.sets import Sets, calibrate_builtin


def refit(sets: Sets) -> None:
    # The built-in models never see AT&T: it is what the tests measure them on.
    lfw, fgnet, caltech = (sets.read(name, BUILTIN.name) for name in ("lfw", "fgnet", "caltech"))
    projection = fit_projection([lfw, fgnet])
    np.save(fitted.PROJECTION_FILE, projection.astype(np.float16))
    calibration = calibrate_builtin(projected(caltech, projection), projected(lfw, projection))
    calibration.save(BUILTIN.calibration_file)


if __name__ == "__main__":
    refit(Sets.from_command_line(__doc__))
