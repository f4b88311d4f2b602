"""Real Redis and PostgreSQL servers, on loopback, for as long as they are needed."""

import atexit
import os
import shutil
import socket
import subprocess
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import TypeVar
from unittest import SkipTest

import psycopg

T = TypeVar("T")


def wait_until(condition: Callable[[], T | None], seconds: float = 120) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return result


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def redis_server(folder: Path, port: int | None = None) -> Iterator[str]:
    if not shutil.which("redis-server"):
        raise SkipTest("needs redis-server on the PATH")
    port = port or free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: is_listening(port))
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            process.kill()


def new_postgres_database() -> str:
    server, name = _postgres_server(), f"kindred_{uuid.uuid4().hex}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server}/{name}"


@cache
def _postgres_server() -> str:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
    control = shutil.which("pg_ctl", path=os.pathsep.join([os.environ["PATH"], *map(str, debian)]))
    if not control:
        raise SkipTest("needs PostgreSQL's pg_ctl")
    data, port = tempfile.mkdtemp(prefix="kindred-postgres-"), free_port()
    atexit.register(shutil.rmtree, data, ignore_errors=True)
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    if user:
        shutil.chown(data, user)
    run = partial(subprocess.run, user=user, cwd=data, check=True, stdout=subprocess.DEVNULL)
    run([control, "init", "-D", data, "-o", "-U kindred -A trust -E UTF8 --locale=C --no-sync"])
    options = f"-h 127.0.0.1 -p {port} -k {data} -c fsync=off"
    run([control, "start", "-D", data, "-l", "log", "-o", options])
    atexit.register(run, [control, "stop", "-D", data, "-m", "immediate"])
    return f"postgres://kindred@127.0.0.1:{port}"
