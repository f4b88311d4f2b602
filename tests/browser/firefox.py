"""Drives the system's Firefox over Marionette, as Playwright drives only its own build."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest

from benchmarks.harness.services import free_port, is_listening, wait_until

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
ENTER, ESCAPE, RIGHT = "\ue007", "\ue00c", "\ue014"
PREFERENCES = {
    "ui.primaryPointerCapabilities": 6,  # A mouse, which a headless Firefox lacks.
    "services.settings.server": "data:,#remote-settings-dummy/v1",  # Nothing is fetched.
}


class Firefox:
    def __init__(self, stream):
        self.stream = stream
        self._receive()
        self.send("NewSession")

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%b" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result.get("value") if isinstance(result, dict) else result

    def _receive(self):
        length = b""
        while (digit := self.stream.read(1)).isdigit():
            length += digit
        return json.loads(self.stream.read(int(length)))

    def go(self, address):
        self.send("Navigate", url=address)

    def evaluate(self, expression, *arguments):
        return self.send("ExecuteScript", script=f"return {expression}", args=arguments)

    def find(self, selector, text=""):
        """Waits for a visible element that holds the text."""
        search = """document.readyState === "complete"
            && [...document.querySelectorAll(arguments[0])].find((each) =>
                each.getClientRects().length && each.textContent.includes(arguments[1]))"""
        return wait_until(lambda: self.evaluate(search, selector, text), 60)[ELEMENT]

    def click(self, selector, text=""):
        self.send("ElementClick", id=self.find(selector, text))

    def type(self, selector, text):
        self.send("ElementSendKeys", id=self.find(selector), text=text)

    def press(self, key):
        strokes = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": strokes}])


@contextmanager
def running_firefox(profile):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("needs firefox-esr or firefox on the PATH")
    port = free_port()
    profile.mkdir()
    settings = PREFERENCES | {"marionette.port": port}
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in settings.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(
        command, env=os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    ) as process:
        try:
            wait_until(lambda: is_listening(port))
            with socket.create_connection(("127.0.0.1", port), 120) as connection:
                yield Firefox(connection.makefile("rwb"))
        finally:
            process.terminate()
