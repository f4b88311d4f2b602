"""Creating the library, and bringing it up to date."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock, Timeout

from photoapp.base.errors import Refusal
from photoapp.maintenance.backups import safety_copy

logger = logging.getLogger(__name__)


def open_library() -> None:
    with FileLock(settings.HOME / "migration.lock"):
        if not is_behind(connection):
            return
        with exclusively("An older Kindred is serving the library. Stop it, then try again."):
            if is_in_use():
                kept = safety_copy("before-upgrade")
                logger.warning("Upgrading the library. It was copied to %s", kept)
            if connection.vendor == "sqlite":
                # Readers then never wait for a writer. The setting is kept in the file.
                connection.cursor().execute("PRAGMA journal_mode=WAL")
            migrate(connection)


@contextmanager
def exclusively(refusal: str) -> Iterator[None]:
    """Held by the one process that serves the library, upgrades it or replaces it."""
    try:
        held = FileLock(settings.HOME / "serve.lock", is_singleton=True).acquire(blocking=False)
    except Timeout:
        raise Refusal(refusal) from None
    with held:
        yield


def is_behind(database: Database) -> bool:
    executor = MigrationExecutor(database)
    if executor.loader.applied_migrations.keys() - executor.loader.graph.nodes.keys():
        raise Refusal("That library was stored by a newer Kindred. Upgrade this one first.")
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate(database: Database) -> None:
    """All or nothing. Left to itself, Django commits a migration before it records it."""
    with database.constraint_checks_disabled(), transaction.atomic(database.alias):
        if database.introspection.table_names():
            call_command("migrate", database=database.alias, verbosity=0, skip_checks=True)
        else:
            _create_tables(database)


def _create_tables(database: Database) -> None:
    """Straight from the models, in a tenth of the time that replaying their history takes."""
    with database.schema_editor() as editor:
        for model in apps.get_models():
            if model._meta.can_migrate(database):
                editor.create_model(model)
    recorder = MigrationRecorder(database)
    recorder.ensure_schema()
    names = MigrationLoader(None).disk_migrations
    recorder.migration_qs.bulk_create(recorder.Migration(app=app, name=name) for app, name in names)


def is_in_use() -> bool:
    """Whether anyone has added a folder or an account. Asked in SQL, which fits any version."""
    tables = {"library_folder", "accounts_member"} & set(connection.introspection.table_names())
    return any(connection.cursor().execute(f"SELECT 1 FROM {name}").fetchone() for name in tables)
