"""Kindred as a user runs it: the command, the server, its workers and their services."""

import json
import os
import re
import signal
import sqlite3
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import psycopg

from benchmarks.harness.services import free_port, new_postgres_database, wait_until

if TYPE_CHECKING:
    from playwright.sync_api import Page

ROOT = Path(__file__).parents[2]
MANAGE = (sys.executable, ROOT / "manage.py")
ADMIN, PASSWORD = "Mum", "a long family secret"


@dataclass
class Server:
    process: subprocess.Popen[bytes]
    url: str
    log: Path

    @property
    def setup_link(self) -> str:
        return wait_until(lambda: re.search(r"http://\S+/setup/\S+", self.log.read_text()))[0]

    def set_up(self, page: "Page") -> None:
        """Create the admin in the browser, which leaves them logged in at the timeline."""
        page.goto(self.setup_link)
        page.get_by_label("Your name").fill(ADMIN)
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.get_by_label("Password confirmation").fill(PASSWORD)
        page.get_by_role("button", name="Create account").click()
        page.wait_for_url(f"{self.url}/")

    def stop(self) -> int:
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(60)


class Kindred:
    def __init__(self, home: Path, command: Sequence[str | Path] = MANAGE, **settings: str) -> None:
        self.home, self.command = home, list(command)
        self.env = os.environ | {"KINDRED_HOME": str(home), "KINDRED_MODELS": "builtin"}
        self.env["PYTHONPATH"] = str(ROOT / "tests/strict")
        if self.env.get("DATABASE_URL") and "DATABASE_URL" not in settings:
            self.env["DATABASE_URL"] = new_postgres_database()
        self.env |= settings

    def query(self, sql: str) -> list[Any]:
        """The rows that the library's database gives, whichever kind it is."""
        url = self.env.get("DATABASE_URL")
        file = self.home / "library.sqlite3"
        with closing(psycopg.connect(url) if url else sqlite3.connect(file, 60)) as database:
            cursor = database.execute(sql)
            rows = cursor.fetchall() if cursor.description else []
            database.commit()
            return rows

    def run(self, *arguments: object, check: bool = True) -> subprocess.CompletedProcess[str]:
        command = [*self.command, *map(str, arguments)]
        result = subprocess.run(
            command, env=self.env, cwd=self.home.parent, capture_output=True, text=True, timeout=600
        )
        assert not check or result.returncode == 0, result.stderr
        return result

    def refusal(self, *arguments: object) -> str:
        """The one line with which a command fails."""
        result = self.run(*arguments, check=False)
        assert result.returncode == 1
        assert len(result.stderr.splitlines()) == 1, result.stderr
        return result.stderr

    def export(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.run("export").stdout.splitlines()]

    def start(self, *folders: Path, port: int | None = None) -> Server:
        port = port or free_port()
        log = self.home.parent / f"serve-{port}.log"
        command = [*self.command, "serve", *map(str, folders), "--port", str(port)]
        with log.open("w") as output:
            process = subprocess.Popen(
                command, env=self.env, cwd=self.home.parent, stdout=output, stderr=output
            )
        wait_until(lambda: "Kindred is at" in log.read_text() or process.poll() is not None)
        assert process.poll() is None, log.read_text()
        return Server(process, f"http://127.0.0.1:{port}", log)

    @contextmanager
    def serve(self, *folders: Path, port: int | None = None) -> Iterator[Server]:
        server = self.start(*folders, port=port)
        try:
            yield server
        finally:
            server.stop()
            print(server.log.read_text())
        assert "Traceback" not in server.log.read_text()
