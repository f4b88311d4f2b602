import socket
import threading
from argparse import ArgumentParser

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from threadpoolctl import threadpool_limits

from photoapp.accounts.membership import setup_token
from photoapp.base.errors import Refusal
from photoapp.ingest.planning import plan, resume
from photoapp.ingest.watching import watch_folders
from photoapp.jobs.processes import cores
from photoapp.jobs.supervisor import running_workers
from photoapp.library.folders import add_folder, checked
from photoapp.maintenance.upgrading import exclusively
from photoapp.management.base import LibraryCommand
from photoapp.people.face_models import follow_setting
from photoapp.web.server import Server


class Command(LibraryCommand):
    help = "Run the web server and its workers, and index and watch the folders."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folders", nargs="*", metavar="FOLDER", help="folders to add")
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole network")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *, folders: list[str], host: str, port: int, **_: object) -> None:
        roots = [checked(folder) for folder in folders]
        listener = _listen(host, port)
        with exclusively(f"The library in {settings.HOME} is already being served."):
            follow_setting()
            resume()
            for root in roots:
                add_folder(root)
            self._serve(listener)

    def _serve(self, listener: socket.socket) -> None:
        from photoapp.jobs import broker, dispatcher

        broker.check_broker()
        server = Server(get_wsgi_application(), listener, **settings.WAITRESS)
        # One worker more than there are cores, for work that someone is waiting on.
        with running_workers(cores() + 1) as stop, threadpool_limits(1):
            for task in (watch_folders, dispatcher.Dispatcher(plan).run):
                threading.Thread(target=task, args=[stop], daemon=True).start()
            self._announce(listener)
            server.run(stop)
        self.stdout.write("Stopped.")

    def _announce(self, listener: socket.socket) -> None:
        host, port = listener.getsockname()[:2]
        host = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        address = settings.PUBLIC_URL or f"http://{host}:{port}"
        self.stdout.write(f"Kindred is at {address}/ (Ctrl-C stops it).")
        if token := setup_token():
            link = address + reverse("setup", args=[token])
            self.stdout.write(f"Create the first admin with this one-time link:\n\n    {link}\n")
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise Refusal(
            f"Cannot listen on port {port} of {host}: {reason}. Try another --port or --host."
        ) from error
