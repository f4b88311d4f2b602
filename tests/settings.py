"""The product's settings, pointed at a throwaway home so that no test can touch a real library."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="kindred-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
for _name in ("DATABASE_URL", "REDIS_URL"):
    os.environ.pop(_name, None)
os.environ.update(KINDRED_HOME=_scratch, KINDRED_MODELS="builtin")

from photoapp.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
