"""Fit the built-in projection and both calibrations again, and write them to clustering/fitted."""

from clustering import fitted
from clustering.training import builtin
from clustering.training.sets import Sets, calibrate_sface

sets = Sets.from_command_line(__doc__)

calibrate_sface(lambda name: sets.read(name, "sface")).save(fitted.calibration_file("sface"))
builtin.refit(sets)
