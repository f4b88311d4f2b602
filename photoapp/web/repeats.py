"""A form that is sent twice acts once, and gets the same answer both times.

Django masks the CSRF token afresh each time it draws a form, so the token names one form on one
page. A request is a repeat if it equals the last one that this browser sent with that token.
`static/repeats.js` makes a deliberate second use differ, where the form was not drawn again.
"""

import hashlib
import json
import threading
from collections.abc import Callable, Mapping
from functools import partial
from http import HTTPStatus
from weakref import WeakValueDictionary

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.middleware.csrf import CSRF_TOKEN_LENGTH

from photoapp.web.responses import Refused

DONE = {HTTPStatus.FOUND, HTTPStatus.SEE_OTHER, HTTPStatus.NO_CONTENT}
"""How a view ends that has acted. Any other asks back, or fails, and is run again."""

# One process serves a library, so its threads are all that can meet. Answers hold logins and
# secret links, and therefore stay off the disk.
_answers = LocMemCache("answers", {"TIMEOUT": 24 * 3600, "OPTIONS": {"MAX_ENTRIES": 4000}})
_turns = WeakValueDictionary[bytes, threading.Lock]()
_finding_turn = threading.Lock()


class AnswerRepeats:
    """It comes before the session and the CSRF check, because a login changes both cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        token = request.POST.get("csrfmiddlewaretoken", "")
        if len(token) != CSRF_TOKEN_LENGTH:
            return self.get_response(request)
        sent = _fingerprint(request)
        with _turn_of(sent):
            asked, answer = _answers.get(_form_key(token, request.COOKIES), (None, None))
            if asked == sent:
                return _unpacked(*answer)
            response = self.get_response(request)
            if response.status_code in DONE and not isinstance(response, Refused):
                # The repeat may set out before the answer's cookies arrive, or after.
                given = {name: cookie.value for name, cookie in response.cookies.items()}
                for cookies in (request.COOKIES, request.COOKIES | given):
                    _answers.set(_form_key(token, cookies), (sent, _packed(response)))
            return response


def _fingerprint(request: HttpRequest) -> bytes:
    files = [(name, [*map(_content_hash, each)]) for name, each in request.FILES.lists()]
    return _hash(request.get_full_path(), sorted(request.POST.lists()), files)


def _content_hash(file: "UploadedFile[bytes]") -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()


def _form_key(token: str, cookies: Mapping[str, str]) -> str:
    """Another browser, or another login in this one, looks elsewhere."""
    names = settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME
    return _hash(token, [cookies.get(name, "") for name in names]).hex()


def _hash(*parts: object) -> bytes:
    return hashlib.sha256(json.dumps(parts).encode()).digest()


def _turn_of(sent: bytes) -> threading.Lock:
    with _finding_turn:
        return _turns.setdefault(sent, threading.Lock())


def _packed(response: HttpResponseBase) -> tuple[int, dict[str, str], list[str]]:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    return response.status_code, dict(response.headers), cookies


def _unpacked(status: int, headers: dict[str, str], cookies: list[str]) -> HttpResponse:
    onward = headers.get("Location")
    answer = partial(HttpResponseRedirect, onward) if onward else HttpResponse
    response = answer(status=status, headers=headers)
    for cookie in cookies:
        response.cookies.load(cookie)
    return response
