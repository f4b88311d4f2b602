"""A library behind the real web server, without the workers that make `serve` costly."""

import socket
import subprocess
import sys
import threading
from contextlib import contextmanager

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.test import Client

from benchmarks.harness.product import ADMIN, ROOT, Kindred
from photoapp.accounts.models import Member
from photoapp.management.base import open_library
from photoapp.web.server import Server


class Site(Kindred):
    url: str
    session: str

    def let_in(self, window):
        window.add_cookies([{"name": "kindred_session", "value": self.session, "url": self.url}])


@contextmanager
def serving(folder, module):
    """The module's `prepare` is given the admin, and fills the library in the server's process."""
    site, log = Site(folder / "home"), folder / "serve.log"
    site.env["PYTHONPATH"] += f":{ROOT}"
    script = f"from {__name__} import serve; from {module} import prepare; serve(prepare)"
    command = [*site.command, "shell", "--no-imports", "-c", script]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        log.open("w") as errors,
        subprocess.Popen(command, env=site.env, cwd=folder, stderr=errors, **pipes) as process,
    ):
        announced = process.stdout.readline().split()
        assert announced, log.read_text()
        site.url, site.session = announced
        yield site
    assert "Traceback" not in log.read_text()


def serve(prepare):
    """Until its input is closed."""
    open_library()
    mum, client = Member.objects.create(username=ADMIN, role=Member.Role.ADMIN), Client()
    prepare(mum)
    client.force_login(mum)
    listener, stop = socket.create_server(("127.0.0.1", 0)), threading.Event()
    server = Server(get_wsgi_application(), listener, **settings.WAITRESS)
    threading.Thread(target=server.run, args=[stop]).start()
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", client.session.session_key, flush=True)
    sys.stdin.read()
    stop.set()
