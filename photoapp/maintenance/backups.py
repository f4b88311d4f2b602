"""A backup is a folder: the database as one SQLite file, the secret key, and the uploads."""

import filecmp
import json
import shutil
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone
from filelock import FileLock

from photoapp.base.disk import draft, flush, put_in_place
from photoapp.base.errors import Refusal
from photoapp.library.walking import BACKUP_MANIFEST
from photoapp.maintenance.databases import check_integrity, copy_database, sqlite_file

DATABASE, MANIFEST, KEY, UPLOADS = "library.sqlite3", BACKUP_MANIFEST, "secret-key", "uploads"
UNFINISHED = "arriving"
"""Where uploads grow and then vanish from, also in the middle of a backup."""


def back_up(folder: Path, *, with_uploads: bool = True) -> None:
    """Write a new backup, or refresh an earlier one, which stays usable if this is cut short."""
    prepare(folder)
    # Built here and then copied, because SQLite cannot lock a file on many network shares.
    built = settings.HOME / "backup-in-progress.sqlite3"
    with FileLock(settings.HOME / "backup.lock"), _scratch(built):
        with sqlite_file(built) as copy:
            copy_database(connection, copy)
            check_integrity(copy)  # Damage must not replace the backup that could mend it.
            # One file, which can be read from a disk that cannot be written.
            copy.cursor().execute("PRAGMA journal_mode=DELETE")
        # An upload is on disk before its row is, so all that the copy mentions is here by now.
        if with_uploads:
            copy_files(settings.HOME / UPLOADS, folder / UPLOADS)
        copy_file(settings.HOME / KEY, folder / KEY)
        with _replacing(folder / MANIFEST) as manifest:
            manifest.write_text(json.dumps({"home": str(settings.HOME), "from": connection.vendor}))
        copy_file(built, folder / DATABASE)


def prepare(folder: Path) -> None:
    """Mark a new or empty folder as a backup, or check that it holds one of this library."""
    if folder.is_relative_to(settings.HOME / UPLOADS) or folder == settings.HOME:
        raise Refusal("A backup belongs outside the library's own files.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (folder / MANIFEST).exists():
        if any(folder.iterdir()):
            raise Refusal(f"{folder} is neither empty nor a Kindred backup. Name a new folder.")
        (folder / MANIFEST).touch()
    if (folder / DATABASE).exists() and not _is_of_this_library(folder):
        raise Refusal(
            f"{folder} holds the backup of another library than the one in {settings.HOME}. "
            "Set KINDRED_HOME and DATABASE_URL as the server has them, or name a new folder."
        )


def _is_of_this_library(folder: Path) -> bool:
    """Run by cron or sudo, without the server's settings, Kindred opens some other database."""
    with suppress(FileNotFoundError, ValueError, KeyError):
        same_key = (folder / KEY).read_bytes() == (settings.HOME / KEY).read_bytes()
        return same_key and json.loads((folder / MANIFEST).read_text())["from"] == connection.vendor
    return False


def safety_copy(occasion: str) -> Path:
    """A backup of the database alone, inside the home."""
    folder = settings.HOME / "backups" / f"{timezone.localtime():%Y-%m-%d-%H%M%S}-{occasion}"
    try:
        back_up(folder, with_uploads=False)
    finally:
        if not (folder / DATABASE).exists():
            shutil.rmtree(folder, ignore_errors=True)
    return folder


def copy_files(source: Path, target: Path, leaving: Collection[Path] = ()) -> None:
    """Copy what `target` lacks. Nothing there is lost, since either side may be the damaged one.

    A file that has to give way is kept in `replaced`, beside `target`.
    """
    replaced = target.with_name("replaced") / f"{timezone.localtime():%Y-%m-%d-%H%M%S}"
    for path in sorted(source.rglob("*")):
        if path in leaving or path.is_relative_to(source / UNFINISHED):
            continue
        twin = target / path.relative_to(source)
        if path.is_file() and not (twin.exists() and _stamp(twin) == _stamp(path)):
            if twin.exists() and not filecmp.cmp(path, twin, shallow=False):
                copy_file(twin, replaced / path.relative_to(source))
            copy_file(path, twin)


def copy_file(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with _replacing(target) as partial:
        shutil.copyfile(source, partial)
        with suppress(PermissionError):  # Some shares keep their own modes and times.
            shutil.copystat(source, partial)


@contextmanager
def _replacing(target: Path) -> Iterator[Path]:
    """A file to fill, which takes the target's place once it is whole and on the disk."""
    with _scratch(target.with_name(".partial-" + target.name[-100:])) as partial:
        yield partial
        put_in_place(partial, target)
    with suppress(OSError):  # Some network shares cannot flush a folder.
        flush(target.parent)


def _scratch(path: Path) -> AbstractContextManager[Path]:
    for leftover in (path, *(Path(f"{path}-{end}") for end in ("journal", "wal", "shm"))):
        leftover.unlink(missing_ok=True)
    path.touch(mode=0o600)
    return draft(path)


def _stamp(path: Path) -> tuple[int, int]:
    """Size and time, to the two seconds that a FAT drive keeps."""
    found = path.stat()
    return found.st_size, int(found.st_mtime // 2)
