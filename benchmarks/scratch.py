"""Importing this starts Django on a throwaway library. Import it before anything of `photoapp`."""

import atexit
import shutil
import tempfile
from pathlib import Path

from photoapp.management.scratch import enter_library

HOME = Path(tempfile.mkdtemp(prefix="kindred-benchmark-"))
atexit.register(shutil.rmtree, HOME, ignore_errors=True)
enter_library(str(HOME), "builtin")
