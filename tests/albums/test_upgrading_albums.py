import json
from pathlib import Path

import pytest

from benchmarks.harness.product import Kindred
from benchmarks.harness.services import new_postgres_database


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_what_was_hidden_becomes_its_owners_own_and_the_rest_stays_the_familys(kind, tmp_path):
    url, name = "", str(tmp_path / "old.sqlite3")
    if kind == "postgresql":
        url, name = new_postgres_database(), new_postgres_database().rpartition("/")[2]
    kindred = Kindred(tmp_path / "home", DATABASE_URL=url, OLD=json.dumps({"NAME": name}))
    script = Path(__file__).with_name("upgraded_albums.py")

    ran = kindred.run("shell", "-c", f"import runpy; runpy.run_path({str(script)!r})")

    assert json.loads(ran.stdout.splitlines()[-1]) == [
        ["Hidden", "Ben", 1],
        ["Imported by both", "Ben", 1],
        ["Imported by both", "Mum", 1],
        ["Imported privately", "Ben", 1],
        ['Private "hidden"', "Ben", 0],
        ['Private "ring"', "Ben", 0],
        ["Private 1999", "Ben", 0],
        ["Private favourites", "Ben", 0],
        ["Private person:1", "Ben", 0],
    ]
