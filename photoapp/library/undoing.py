"""The way back from a member's latest change to a selection.

It stays in the session, because thousands of ids would not fit in the address of Undo.
"""

from secrets import token_urlsafe
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from photoapp.base.errors import Refusal


def remember(request: HttpRequest, view: str, **way_back: Any) -> str:
    """Returns the address for Undo. Its view takes a token."""
    address = reverse(view, args=[token_urlsafe(8)])
    request.session["undo"] = {"address": address, **way_back}
    return address


def recall(request: HttpRequest) -> dict[str, Any]:
    latest: dict[str, Any] = request.session.get("undo", {})
    if latest.get("address") != request.path:
        raise Refusal("That can no longer be undone.")
    return latest
