"""The real server and its Celery workers, stopped and killed."""

import os
import re
import signal
import subprocess
from contextlib import suppress

import psutil

from benchmarks.harness.product import Kindred
from benchmarks.harness.services import free_port, wait_until
from photoapp.jobs.processes import cores
from tests.making import copy_faces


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


def test_an_extra_worker_takes_over_the_import_and_logs_what_fails(kindred, redis_url, tmp_path):
    kindred.env["REDIS_URL"] = redis_url
    photos, log = copy_faces(tmp_path / "photos"), tmp_path / "worker.log"
    (photos / "broken.jpg").write_bytes(b"not a picture")

    with kindred.serve(photos) as server, log.open("w") as errors:
        own = psutil.Process(server.process.pid)
        wait_until(lambda: len(own.children()) > cores())
        for worker in own.children():
            worker.suspend()
        command = [*kindred.command, "worker", "--processes", "1"]
        extra = subprocess.Popen(command, env=kindred.env, stderr=errors)
        try:
            wait_until(lambda: kindred.query("SELECT id FROM people_reclustering"))
        finally:
            extra.terminate()
            extra.wait()

    assert len(kindred.query("SELECT id FROM people_face")) == 18
    assert f"Could not read {photos / 'broken.jpg'}: " in log.read_text()


def test_no_process_loads_a_driver_that_it_does_not_use(tmp_path):
    kindred = Kindred(tmp_path / "home", DATABASE_URL="", PYTHONPROFILEIMPORTTIME="1")
    scanned = kindred.run("scan", photos := copy_faces(tmp_path / "photos", people=[1])).stderr
    with kindred.serve(copy_faces(photos, people=[2])) as server:
        wait_until(lambda: len(kindred.query("SELECT id FROM people_face")) == 12)

    loaded = set(re.findall(r"\| +(\w+)", scanned + server.log.read_text()))
    assert loaded & {"celery", "psycopg", "redis"} == {"celery"}
