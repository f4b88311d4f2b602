"""A relative's browser, reduced to its requests."""

import json
import uuid
from http.cookiejar import CookieJar
from typing import Any
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, Request, build_opener

from benchmarks.harness.product import ADMIN, PASSWORD

PATIENCE_SECONDS = 60


class Visitor:
    """Failed requests raise OSError or http.client.HTTPException."""

    def __init__(self, url: str) -> None:
        self.url, self.cookies = url, CookieJar()
        self.opener = build_opener(HTTPCookieProcessor(self.cookies))

    def set_up(self, link: str) -> None:
        path = link.removeprefix(self.url)
        self.get(path)
        self.post(path, username=ADMIN, password1=PASSWORD, password2=PASSWORD)

    def log_in(self) -> None:
        self.get("/login/")
        self.post("/login/", username=ADMIN, password=PASSWORD)

    def get(self, path: str) -> bytes:
        return self._send(Request(self.url + path))

    def post(self, path: str, **fields: Any) -> bytes:
        return self._send(Request(self.url + path, urlencode(fields, doseq=True).encode()))

    def name(self, face: int, name: str) -> bool:
        """Whether the answer was acknowledged."""
        fields = {"action": "move", "faces": face, "name": name, "next": "/review/"}
        return f"Named 1 face {name}.".encode() in self.post("/answers/", **fields)

    def upload(self, name: str, content: bytes) -> bool:
        """Whether the file, which must fit one piece, was acknowledged."""
        key = uuid.uuid4().hex
        fields = {"key": key, "name": name, "size": len(content), "modified": 10**12, "offset": 0}
        part = f"--{key}\r\nContent-Disposition: form-data; name="
        head = "".join(f'{part}"{field}"\r\n\r\n{value}\r\n' for field, value in fields.items())
        body = f'{head}{part}"piece"; filename="piece"\r\n\r\n'.encode() + content
        request = Request(
            f"{self.url}/upload/piece/",
            body + f"\r\n--{key}--\r\n".encode(),
            {"Content-Type": f"multipart/form-data; boundary={key}"},
        )
        return "saved" in json.loads(self._send(request))

    def _send(self, request: Request) -> bytes:
        token = next((cookie.value for cookie in self.cookies if "csrf" in cookie.name), None)
        request.add_header("X-CSRFToken", token or "")
        with self.opener.open(request, timeout=PATIENCE_SECONDS) as response:
            return response.read()
