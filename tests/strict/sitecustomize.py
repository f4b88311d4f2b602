"""Makes a deprecated call an error in the processes that tests start, as it is in the tests."""

import builtins
import tomllib
import warnings
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())
for rule in project["tool"]["pytest"]["ini_options"]["filterwarnings"]:
    action, _, category, modules = rule.split(":")
    warnings.filterwarnings(action, category=getattr(builtins, category), module=modules)
