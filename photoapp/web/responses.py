"""How a form's view ends: a word on what happened, and the page that the form was on."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.utils.http import url_has_allowed_host_and_scheme

from photoapp.base.errors import Refusal

View = Callable[..., HttpResponseBase]


def notify(request: HttpRequest, text: str, *, undo: str = "") -> None:
    """Show a message on the next page. `undo` is the address that its Undo button posts to."""
    messages.info(request, text, extra_tags=undo)


def previous_page(request: HttpRequest) -> str:
    address = request.POST.get("next", "")
    is_ours = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return address if is_ours else "/"


def go_back(request: HttpRequest) -> HttpResponseRedirect:
    return HttpResponseRedirect(previous_page(request))


def refusals_as_messages(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        try:
            return view(request, **arguments)
        except Refusal as refusal:
            notify(request, str(refusal))
            return go_back(request)

    return guarded
