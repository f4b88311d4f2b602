"""The real server and its Celery workers, stopped and killed."""

import os
import signal
from contextlib import suppress

import psutil

from tests.making import copy_faces
from tests.services import free_port, wait_until


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_stopping_leaves_no_process_and_starting_again_resumes(kindred, tmp_path):
    photos = copy_faces(tmp_path / "photos", people=range(1, 21), pictures=range(1, 11))
    imported = "SELECT id FROM library_photo"

    with kindred.serve(photos) as server:
        wait_until(lambda: kindred.query(imported))
        workers = psutil.Process(server.process.pid).children(recursive=True)
        assert server.stop() == 0
    assert workers
    assert not any(map(is_running, workers))
    assert len(kindred.query(imported)) < 200

    with kindred.serve() as server:
        assert "already being served" in kindred.refusal("serve", "--port", free_port())
        wait_until(lambda: kindred.query("SELECT id FROM people_reclustering"))
        workers = psutil.Process(server.process.pid).children(recursive=True)
        os.kill(server.process.pid, signal.SIGKILL)
        wait_until(lambda: not any(map(is_running, workers)))

    records = kindred.export()
    assert [(record["status"], len(record["faces"])) for record in records] == [("ok", 1)] * 200
