"""Visitors who stop reading or writing, and a library that has large files for them."""

import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http.client import HTTP_PORT, HTTPResponse
from pathlib import Path
from urllib.parse import urlsplit

import av
from PIL import Image

from benchmarks.harness.product import Kindred, Server
from benchmarks.harness.services import wait_until
from benchmarks.harness.visitor import Visitor

LARGE = 24 * 2**20
UNFINISHED = [
    b"",
    b"GET /login/ HTTP/1.1\r\nHost: loc",
    b"POST /login/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000\r\n\r\nusername=",
]


def connect(port: int, request: bytes) -> socket.socket:
    connection = socket.socket()
    connection.settimeout(30)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)
    connection.connect(("127.0.0.1", port))
    connection.sendall(request)
    return connection


def get(path: str, cookies: str = "") -> bytes:
    return f"GET {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookies}\r\n\r\n".encode()


def headers_of(connection: socket.socket) -> HTTPResponse:
    response = HTTPResponse(connection)
    response.begin()
    assert response.status == 200
    return response


@contextmanager
def serving_large_files(
    kindred: Kindred, folder: Path
) -> Iterator[tuple[Server, Visitor, list[str]]]:
    """Yields the server, its admin, and the addresses of a ZIP, an original and a video."""
    folder.mkdir(exist_ok=True)
    picture = Image.new("RGB", (64, 48))
    picture.save(folder / "large.jpg")
    with av.open(folder / "large.mp4", "w") as clip:
        stream = clip.add_stream("libx264", 10, width=picture.width, height=picture.height)
        for _ in range(30):
            clip.mux(stream.encode(av.VideoFrame.from_image(picture)))
        clip.mux(stream.encode(None))
    for name in ("large.jpg", "large.mp4"):
        os.truncate(folder / name, LARGE)
    kindred.run("scan", folder)
    ids = dict(kindred.query("SELECT name, id FROM library_photo"))
    with kindred.serve() as server:
        admin = Visitor(server.url)
        admin.set_up(server.setup_link)
        admin.post("/photos/change/", action="add", title="All", photos=list(ids.values()))
        wait_until(lambda: not kindred.query("SELECT id FROM jobs_job WHERE finished IS NULL"))
        original, video = (f"/photos/{ids[name]}/" for name in ("large.jpg", "large.mp4"))
        yield (
            server,
            admin,
            ["/albums/1/download/", f"{original}download/", f"{video}video?original"],
        )


@contextmanager
def stalled(
    visitor: Visitor, paths: list[str], *, downloads: int, idle: int
) -> Iterator[list[HTTPResponse]]:
    """Yields the paused downloads, which have read only their headers."""
    port = urlsplit(visitor.url).port or HTTP_PORT
    cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in visitor.cookies)
    with ExitStack() as held:
        paused = []
        for number in range(downloads):
            request = get(paths[number % len(paths)], cookies)
            connection = held.enter_context(connect(port, request))
            paused.append(held.enter_context(headers_of(connection)))
        for number in range(idle):
            held.enter_context(connect(port, UNFINISHED[number % len(UNFINISHED)]))
        yield paused
