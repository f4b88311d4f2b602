"""Fit the built-in projection and both calibrations again, and write them to clustering/fitted."""

import numpy as np

from clustering import fitted
from clustering.training.projection import fit_projection, projected
from clustering.training.sets import Sets, calibrate_builtin, calibrate_sface

sets = Sets.from_command_line(__doc__)

calibrate_sface(lambda name: sets.read(name, "sface")).save(fitted.calibration_file("sface"))

# The built-in models never see AT&T: it is what the tests measure them on.
lfw, fgnet, caltech = (sets.read(name, "builtin") for name in ("lfw", "fgnet", "caltech"))
projection = fit_projection([lfw, fgnet])
np.save(fitted.PROJECTION_FILE, projection.astype(np.float16))
calibration = calibrate_builtin(projected(caltech, projection), projected(lfw, projection))
calibration.save(fitted.calibration_file("builtin"))
