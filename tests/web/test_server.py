"""The real server, among visitors who are slow or silent."""

import io
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from http.client import HTTPResponse
from zipfile import ZipFile

import psutil
import pytest

from benchmarks.harness.product import ROOT
from benchmarks.harness.services import wait_until
from benchmarks.harness.stalling import (
    LARGE,
    connect,
    get,
    headers_of,
    serving_large_files,
    stalled,
)


def test_pages_answer_among_paused_downloads_and_idle_connections(kindred, tmp_path):
    with serving_large_files(kindred, tmp_path / "photos") as (server, admin, paths):
        process = psutil.Process(server.process.pid)
        memory, threads = process.memory_info().rss, process.num_threads()
        with stalled(admin, paths, downloads=120, idle=300) as paused:
            assert b"large.jpg" in admin.get("/")
            assert process.memory_info().rss - memory < 120 * 3 * 2**20
            assert ZipFile(io.BytesIO(paused[0].read())).testzip() is None
            assert [len(download.read()) for download in paused[1:3]] == [LARGE, LARGE]
        wait_until(lambda: process.num_threads() <= threads)

        with stalled(admin, paths, downloads=12, idle=3):
            server.process.send_signal(signal.SIGTERM)
            assert server.process.wait(60) == 0
        assert "still running" not in server.log.read_text()


@pytest.fixture
def start():
    """Starts tests/web/bare_server.py with macOS's 256 open files, and a ceiling on them."""
    with ExitStack() as held:

        def start(ceiling=256):
            command = [sys.executable, "-m", "tests.web.bare_server", str(ceiling)]
            process = held.enter_context(
                subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE)
            )
            held.callback(process.kill)
            port = int(process.stdout.readline())
            return lambda request: held.enter_context(connect(port, request))

        yield start


def test_the_limit_on_open_files_is_raised(start):
    send = start(ceiling=2048)
    first, *_ = [send(b"") for _ in range(300)]
    assert headers_of(send(get("/page"))).read()
    first.sendall(get("/page"))
    assert headers_of(first).read()


def test_past_the_limit_idle_connections_give_way_and_a_download_stays(start):
    send = start()
    download = headers_of(send(get("/large")))
    first, *_ = [send(b"") for _ in range(300)]
    assert headers_of(send(get("/page"))).read()
    assert first.recv(1) == b""
    assert len(download.read()) == LARGE


def test_past_the_limit_paused_downloads_give_way(start):
    send = start()
    for _ in range(70):
        headers_of(send(get("/large")))
    assert headers_of(send(get("/page"))).read()


def test_asking_again_and_again_without_reading_holds_nobody_up(start):
    send = start()
    for _ in range(10):
        headers_of(send(get("/page") * 100))
    assert headers_of(send(get("/page"))).read()


def test_a_stalled_disk_holds_nobody_else_up(start):
    send = start()
    for _ in range(10):
        headers_of(send(get("/stalling"))).read(2**20)
    assert headers_of(send(get("/page"))).read()


def test_bodies_are_limited_singly_and_together(start):
    send = start(ceiling=2048)
    post = b"POST /page HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
    refused = HTTPResponse(send(post % (4 * 2**20)))
    refused.begin()
    assert refused.status == 413

    first, *_ = [send(post % 3_000_001 + bytes(3_000_000)) for _ in range(100)]
    with suppress(ConnectionResetError):
        assert first.recv(1) == b""


def test_stopping_does_not_wait_for_a_download_that_has_just_begun():
    command = [sys.executable, "-m", "tests.web.bare_server", "256"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with (
        subprocess.Popen(command, cwd=ROOT, **pipes) as process,
        connect(int(process.stdout.readline()), get("/waking")) as connection,
        headers_of(connection),
    ):
        process.terminate()
        assert process.stderr.read() == b""
