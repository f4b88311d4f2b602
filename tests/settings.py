"""The product's settings, pointed at a throwaway home so that no test can touch a real library.

With KINDRED_TEST_DATABASE=postgresql, every test runs on a PostgreSQL server started for the run.
"""

import atexit
import os
import shutil
import tempfile

from benchmarks.harness.services import new_postgres_database

_scratch = tempfile.mkdtemp(prefix="kindred-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ.update(KINDRED_HOME=_scratch, KINDRED_MODELS="builtin")
# Tests start many processes, which would each compile the whole project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Tests run side by side, where math threads only wait for each other.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
os.environ.update(DATABASE_URL="", REDIS_URL="", KINDRED_URL="")
if os.environ.get("KINDRED_TEST_DATABASE") == "postgresql":
    os.environ["DATABASE_URL"] = new_postgres_database()

from photoapp.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
