import subprocess

from tests.product import Kindred

COLUMNS_AND_INDEXES = """
    SELECT t.name, c.name, c.type, c."notnull" FROM sqlite_master t, pragma_table_info(t.name) c
    UNION SELECT t.name, c.name, i."unique", i.partial
    FROM sqlite_master t, pragma_index_list(t.name) i, pragma_index_info(i.name) c
    UNION SELECT app, name, 0, 0 FROM django_migrations
"""


def test_a_new_library_is_what_the_migrations_would_make(tmp_path):
    new, migrated = (Kindred(tmp_path / name, DATABASE_URL="") for name in ("new", "migrated"))
    subprocess.run([*new.command, "export"], env=new.env, check=True)
    subprocess.run([*migrated.command, "migrate"], env=migrated.env, check=True)

    assert new.query(COLUMNS_AND_INDEXES) == migrated.query(COLUMNS_AND_INDEXES) != []
