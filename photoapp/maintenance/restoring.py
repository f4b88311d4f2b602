"""Putting a backup in the library's place."""

import filecmp
import json
import shutil
import tempfile
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, OperationalError, connection, transaction

from photoapp.base.errors import Refusal
from photoapp.library.models import File, Folder
from photoapp.maintenance import backups, restored_privacy, upgrading
from photoapp.maintenance.databases import check_integrity, copy_database, sqlite_file
from photoapp.maintenance.models import Backups


def restore(folder: Path) -> Path | None:
    """Returns where the library that was here is kept, if there was one."""
    if not all((folder / n).exists() for n in (backups.DATABASE, backups.MANIFEST, backups.KEY)):
        raise Refusal(f"{folder} is not a finished Kindred backup.")
    with tempfile.TemporaryDirectory(dir=settings.HOME) as scratch:
        staged = shutil.copyfile(folder / backups.DATABASE, Path(scratch, backups.DATABASE))
        with sqlite_file(staged) as database:
            try:
                old_home = Path(json.loads((folder / backups.MANIFEST).read_text())["home"])
                check_integrity(database)
                if not database.introspection.table_names():
                    raise DatabaseError("its database is empty")
            except (DatabaseError, ValueError, KeyError) as error:
                raise Refusal(f"The backup in {folder} is damaged: {error}.") from error
            if upgrading.is_behind(database):
                upgrading.migrate(database)
            _rehome(database.alias, old_home / backups.UPLOADS, settings.HOME / backups.UPLOADS)
            # A trial or an older state must not overwrite the backup of the library in use.
            Backups.objects.using(database.alias).update(paused=True, tried=None)
            kept = _keep_present_library()
            is_same_library = filecmp.cmp(
                folder / backups.KEY, settings.HOME / backups.KEY, shallow=False
            )
            hidden = restored_privacy.Hidden.now() if is_same_library else None
            copy_database(database, connection)
    backups.copy_file(folder / backups.KEY, settings.HOME / backups.KEY)
    if hidden:
        hidden.hide_again()
    stale = restored_privacy.sort_out_uploads(folder / backups.UPLOADS)
    backups.copy_files(folder / backups.UPLOADS, settings.HOME / backups.UPLOADS, leaving=stale)
    restored_privacy.index_uploads()
    return kept


def _keep_present_library() -> Path | None:
    try:
        check_integrity(connection)
        upgrading.open_library()
        return backups.safety_copy("before-restore") if upgrading.is_in_use() else None
    except DatabaseError as error:
        if connection.vendor != "sqlite" or isinstance(error, OperationalError):
            raise Refusal(f"Cannot open the library's database: {error}") from error
    # A damaged file is the usual reason to restore. It cannot be copied, only set aside.
    connection.close()
    kept = Path(tempfile.mkdtemp(prefix="damaged-", dir=settings.HOME))
    for path in settings.HOME.glob(f"{backups.DATABASE}*"):
        path.rename(kept / path.name)
    upgrading.open_library()
    return kept


def _rehome(alias: str, old: Path, new: Path) -> None:
    """Uploads lie inside the home, so their paths follow it."""
    with transaction.atomic(alias):
        for model, column in ((Folder, "path"), (File, "directory")):
            rows = model._default_manager.using(alias)
            for path in set(rows.values_list(column, flat=True).distinct()):
                if Path(path).is_relative_to(old):
                    moved = str(new / Path(path).relative_to(old))
                    rows.filter(**{column: path}).update(**{column: moved})
