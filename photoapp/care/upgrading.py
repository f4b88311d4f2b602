"""Creating the library, and bringing it up to date."""

import logging

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from photoapp.care.backups import safety_copy
from photoapp.errors import Refusal

logger = logging.getLogger(__name__)


def open_library() -> None:
    with FileLock(settings.HOME / "migration.lock"):
        if not is_behind(connection):
            return
        if is_in_use():
            logger.warning("Upgrading the library. It was copied to %s", safety_copy("upgrade"))
        if connection.vendor == "sqlite":
            # Readers then never wait for a writer. The setting is kept in the file.
            connection.cursor().execute("PRAGMA journal_mode=WAL")
        if connection.introspection.table_names():
            migrate(connection)
        else:
            _create_tables()


def _create_tables() -> None:
    """Straight from the models, which is many times quicker than replaying their history."""
    history = MigrationExecutor(connection).loader.graph.nodes
    with connection.schema_editor() as editor:
        editor.create_model(MigrationRecorder.Migration)
        for model in apps.get_models():
            if model._meta.managed and not model._meta.proxy:
                editor.create_model(model)
        MigrationRecorder.Migration.objects.bulk_create(
            MigrationRecorder.Migration(app=app, name=name) for app, name in history
        )
    emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)


def is_behind(database: Database) -> bool:
    executor = MigrationExecutor(database)
    if executor.loader.applied_migrations.keys() - executor.loader.graph.nodes.keys():
        raise Refusal("That library was stored by a newer Kindred. Upgrade this one first.")
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate(database: Database) -> None:
    call_command("migrate", database=database.alias, verbosity=0, skip_checks=True)


def is_in_use() -> bool:
    """Whether anyone has added a folder or an account. Asked in SQL, which fits any version."""
    tables = {"library_folder", "accounts_member"} & set(connection.introspection.table_names())
    return any(connection.cursor().execute(f"SELECT 1 FROM {name}").fetchone() for name in tables)
