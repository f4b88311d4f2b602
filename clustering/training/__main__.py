"""Fit everything in clustering/fitted again."""

import numpy as np

from clustering import fitted
from clustering.faces.recognisers import SFACE
from clustering.training import builtin
from clustering.training.clarity import fit_clarity
from clustering.training.sets import Sets, calibrate_sface

sets = Sets.from_command_line(__doc__)

np.save(fitted.CLARITY, fit_clarity(sets.path("groups"), sets.models))
calibrate_sface(lambda name: sets.read(name, SFACE.name)).save(SFACE.calibration_file)
builtin.refit(sets)
