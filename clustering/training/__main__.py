"""Fit the built-in projection and both calibrations again, and write them to clustering/fitted."""

from clustering.faces.recognisers import SFACE
from clustering.training import builtin
from clustering.training.sets import Sets, calibrate_sface

sets = Sets.from_command_line(__doc__)

calibrate_sface(lambda name: sets.read(name, SFACE.name)).save(SFACE.calibration_file)
builtin.refit(sets)
