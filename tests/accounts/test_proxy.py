"""The real server, sent what an HTTPS reverse proxy sends."""

import re
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

from benchmarks.harness.product import ADMIN, PASSWORD
from benchmarks.harness.services import wait_until
from photoapp.accounts.throttle import TRIES

PUBLIC = "https://photos.example.org"


class Visitor:
    def __init__(self, server, forwarded_for):
        self.connection = HTTPConnection(urlsplit(server.url).netloc)
        self.forwarded_for, self.cookies = forwarded_for, SimpleCookie()

    def send(self, method, path, body=None, **headers):
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())
        headers |= {"Cookie": cookies, "X-Forwarded-For": self.forwarded_for}
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response.status, response.read().decode()

    def submit(self, path, origin=PUBLIC, **fields):
        self.send("GET", path)
        body = urlencode(fields | {"csrfmiddlewaretoken": self.cookies["kindred_csrf"].value})
        headers = {"Origin": origin, "Content-Type": "application/x-www-form-urlencoded"}
        return self.send("POST", path, body, **headers)[0]

    def log_in(self, password, **options):
        return self.submit("/login/", username=ADMIN, password=password, **options)


def test_one_setting_gives_origin_cookies_throttling_and_links(kindred):
    kindred.env["KINDRED_URL"] = f"{PUBLIC}/"
    with kindred.serve() as server:
        admin = Visitor(server, "192.0.2.1")
        setup = wait_until(lambda: re.search(f"{PUBLIC}(/setup/.+)", server.log.read_text()))[1]
        assert admin.submit(setup, username=ADMIN, password1=PASSWORD, password2=PASSWORD) == 302
        assert all(admin.cookies[name]["secure"] for name in ("kindred_session", "kindred_csrf"))
        admin.submit("/admin/family/", name="Zoë", role="member")
        assert f'value="{PUBLIC}/join/' in admin.send("GET", "/admin/family/")[1]

        # Only the last address is the proxy's word. The visitor may have written the others.
        for number in range(TRIES):
            Visitor(server, f"203.0.113.{number}, 198.51.100.7").log_in("a guess")
        assert Visitor(server, "198.51.100.7").log_in(PASSWORD) == 429
        assert Visitor(server, "192.0.2.1").log_in(PASSWORD) == 302
        assert admin.log_in(PASSWORD, origin="https://elsewhere.example") == 403
