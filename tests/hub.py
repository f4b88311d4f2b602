"""A stand-in for the model hub, on loopback, that can be slow, shut or flaky."""

import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Hub(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.url = folder, f"http://127.0.0.1:{self.server_port}"
        self.delay, self.is_shut, self.resumes = 0, False, True
        self.cut_after = None
        """Bytes that each connection carries before it breaks."""
        self.sent = 0


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, file = self.server, self.server.folder / Path(self.path).name
        time.sleep(hub.delay)
        if hub.is_shut or not file.exists():
            return self.send_error(503 if hub.is_shut else 404)
        if "/resolve/" in self.path:  # As the real one does, it points to its file store.
            self.send_response(302)
            self.send_header("Location", f"/store/{file.name}")
            return self.end_headers()
        start = int(self.headers["Range"][len("bytes=") : -1]) if hub.resumes else 0
        rest = file.read_bytes()[start:]
        self.send_response(206 if hub.resumes else 200)
        self.send_header("Content-Length", len(rest))
        self.end_headers()
        hub.sent += len(rest[: hub.cut_after])
        with suppress(OSError):
            self.wfile.write(rest[: hub.cut_after])
        return None

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    with Hub(folder) as hub:
        threading.Thread(target=hub.serve_forever, args=[0.01]).start()
        try:
            yield hub
        finally:
            hub.shutdown()
