"""Copying a whole database. A copy is always an SQLite file, whichever database is in use."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management.color import no_style
from django.db import DatabaseError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.executor import MigrationExecutor

from photoapp.base.batches import batched

ROWS_AT_ONCE = 2000


@contextmanager
def sqlite_file(path: Path) -> Iterator[Database]:
    alias = str(path)
    described = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[alias] = connections.configure_settings(described)["default"]
    try:
        yield connections[alias]
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def check_integrity(database: Database) -> None:
    """Raises DatabaseError. PostgreSQL checks its pages as it goes; SQLite has to be asked."""
    if database.vendor == "sqlite":
        with database.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check")
            if cursor.fetchone() != ("ok",):
                raise DatabaseError("the database fails its integrity check")


def copy_database(source: Database, target: Database) -> None:
    """Replace all that `target` holds with `source` as it is at one instant, or change nothing."""
    if source.vendor == target.vendor == "sqlite":
        source.ensure_connection()
        target.ensure_connection()
        with source.wrap_database_errors:
            source.connection.backup(target.connection)
        return

    # The source's own schema, which before an upgrade is not the one that the models describe.
    loader = MigrationExecutor(source).loader
    # Migrations are numbered, so each app's last name is its newest.
    newest = list(dict(sorted(loader.applied_migrations)).items())
    MigrationExecutor(target).migrate(newest)
    models = list(loader.project_state(newest).apps.get_models(include_auto_created=True))
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(source.alias), transaction.atomic(target.alias):
        if source.vendor == "postgresql":
            source.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), tables))
        for model in models:
            rows = model._base_manager.using(source.alias).iterator(ROWS_AT_ONCE)
            for batch in batched(rows, ROWS_AT_ONCE):
                model._base_manager.using(target.alias).bulk_create(batch)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            target.cursor().execute(statement)
