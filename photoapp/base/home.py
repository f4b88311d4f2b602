"""The folder that holds the library: database, secret key, renditions and face models."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from photoapp.base.errors import Refusal


def open_home() -> tuple[Path, str]:
    """The home folder and its secret key, both made on first use."""
    home = Path(os.environ.get("KINDRED_HOME") or user_data_path("kindred")).expanduser().resolve()
    key = home / "secret-key"
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(home / "secret-key.lock"):
            if not key.exists() or not key.read_text():
                key.touch(mode=0o600)
                key.write_text(secrets.token_urlsafe(48))
            return home, key.read_text()
    except OSError as error:
        raise Refusal(f"Cannot keep the library in {home}: {error.strerror}.") from error
