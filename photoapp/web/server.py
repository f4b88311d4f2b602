"""Waitress, arranged so that no number of slow or silent visitors keeps the others out."""

import resource
import socket
from collections.abc import Iterable
from contextlib import suppress
from operator import attrgetter
from threading import Event
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import FileWrapper

from waitress.server import TcpWSGIServer

from photoapp.web.threads import Connection, Pool

MOST_CONNECTIONS = 500
FILES_EACH = 3
"""A socket, the file that it is sent, and a temporary file if a page is very long."""
OTHER_FILES = 100
MOST_UNFINISHED_BYTES = 2**28
"""Request bodies wait in memory until they are whole."""
BLOCK_SIZE = 2**17
TICK_SECONDS = 0.3


class Server(TcpWSGIServer):  # type: ignore[misc]
    channel_class = Connection

    def __init__(
        self, application: WSGIApplication, listener: socket.socket, *, threads: int, **options: Any
    ) -> None:
        files = _allow_open_files(MOST_CONNECTIONS * FILES_EACH + OTHER_FILES)
        self.room = (files - OTHER_FILES) // FILES_EACH
        super().__init__(
            _reading_in_threads(application),
            dispatcher=Pool(threads),
            _sock=listener,
            bind_socket=False,
            sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
            # Reached only while every connection is waiting for a view.
            connection_limit=self.room + 10,
            cleanup_interval=1,
            **options,
        )

    def run(self, stop: Event) -> None:
        """Serve until told to stop. Pages under way may then finish, and downloads are cut off."""
        while not stop.is_set():
            # Not select(), which stops at 1,024 files.
            self.asyncore.loop(TICK_SECONDS, use_poll=True, map=self._map, count=1)
        self.task_dispatcher.stop_growing()
        for connection in self._connections():
            if connection.requests and connection.to_send > self.adj.outbuf_high_watermark:
                connection.handle_close()  # Its thread would wait for the visitor.
        self.task_dispatcher.shutdown()

    def readable(self) -> bool:
        """Asked at each turn of the loop: whether to accept a connection."""
        if len(self.active_channels) > self.room:
            self._make_room()
        return super().readable()

    def maintenance(self, now: float) -> None:
        unfinished = 0
        for connection in reversed(self._connections()):
            if connection.requests:
                continue
            request = connection.request
            held = request.body_bytes_received if request else 0
            unfinished += held
            is_stale = now - connection.last_activity > self.adj.channel_timeout
            if is_stale or (held and unfinished > MOST_UNFINISHED_BYTES):
                _hang_up(connection)

    def _make_room(self) -> None:
        """The larger crowd gives way, so that a flood of one kind leaves the other alone."""
        connections = self._connections()
        downloading = [each for each in connections if each.total_outbufs_len]
        silent = [each for each in connections if not (each.total_outbufs_len or each.requests)]
        # The newest has had no time to speak.
        crowd = max(silent[:-1], downloading, key=len)
        for connection in crowd[: max(len(connections) - self.room, 0)]:
            _hang_up(connection)

    def _connections(self) -> list[Connection]:
        """Those that have been still for longest come first."""
        staying = (each for each in self.active_channels.values() if not each.will_close)
        return sorted(staying, key=attrgetter("last_activity"))


def _hang_up(connection: Connection) -> None:
    # The loop closes it. Closed now, its number could pass to a new one that is then closed too.
    connection.will_close = True
    with suppress(OSError):
        connection.socket.shutdown(socket.SHUT_RDWR)


def _reading_in_threads(application: WSGIApplication) -> WSGIApplication:
    """Waitress's own file wrapper reads in the one I/O loop, which a slow disk would stall."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["wsgi.file_wrapper"] = lambda file, _size=None: FileWrapper(file, BLOCK_SIZE)
        return application(environ, start_response)

    return answer


def _allow_open_files(wanted: int) -> int:
    """How many this process may now open, up to `wanted`. macOS starts it with 256."""
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if ceiling != resource.RLIM_INFINITY:
        wanted = min(wanted, ceiling)
    if allowed != resource.RLIM_INFINITY and allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
    return wanted
