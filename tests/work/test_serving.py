"""The real server and its Celery workers, stopped and killed."""

import os
import signal
import sqlite3
import subprocess
from contextlib import closing

from tests.making import copy_faces
from tests.product import free_port, wait_until


def ask(kindred, query):
    with closing(sqlite3.connect(kindred.home / "library.sqlite3")) as database:
        return [value for (value,) in database.execute(query)]


def descendants(pid):
    listed = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, text=True).stdout
    return [each for child in listed.split() for each in (int(child), *descendants(child))]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def test_stopping_leaves_no_process_and_starting_again_resumes(kindred, tmp_path):
    photos = copy_faces(tmp_path / "photos", people=range(1, 21), pictures=range(1, 11))
    imported = "SELECT id FROM library_photo"

    with kindred.serve(photos) as server:
        wait_until(lambda: ask(kindred, imported))
        workers = descendants(server.process.pid)
        assert server.stop() == 0
    assert workers
    assert not any(map(is_running, workers))
    assert len(ask(kindred, imported)) < 200

    with kindred.serve() as server:
        assert "already being served" in kindred.refusal("serve", "--port", free_port())
        wait_until(lambda: ask(kindred, "SELECT id FROM people_reclustering"))
        workers = descendants(server.process.pid)
        os.kill(server.process.pid, signal.SIGKILL)
        wait_until(lambda: not any(map(is_running, workers)))

    records = kindred.export()
    assert [(record["status"], len(record["faces"])) for record in records] == [("ok", 1)] * 200
