"""The server with no library behind it. Takes a ceiling on open files, and prints its port."""

import io
import resource
import signal
import socket
import sys
import threading
import time

from django.conf import settings

from photoapp.web.server import Server

LARGE = bytes(24 * 2**20)


class StallingDisk(io.BytesIO):
    def read(self, size):
        if self.tell() > 2**21:
            threading.Event().wait()
        return super().read(size)


class WakingDisk(io.BytesIO):
    def read(self, size):
        if self.tell() == size:
            time.sleep(1)
        return super().read(size)


def application(environ, start_response):
    path = environ["PATH_INFO"]
    content = bytes(100_000) if path == "/page" else LARGE
    start_response("200 OK", [("Content-Length", str(len(content)))])
    disk = {"/stalling": StallingDisk, "/waking": WakingDisk}.get(path, io.BytesIO)
    return environ["wsgi.file_wrapper"](disk(content))


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, int(sys.argv[1])))
    listener = socket.create_server(("127.0.0.1", 0))
    server = Server(application, listener, **settings.WAITRESS)
    stop = threading.Event()
    for stopping in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stopping, lambda *_: stop.set())
    print(listener.getsockname()[1], flush=True)
    server.run(stop)
