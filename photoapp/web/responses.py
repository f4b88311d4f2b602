"""How a form's view ends: a word on what happened, and the page that the form was on."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from photoapp.base.errors import Refusal

View = Callable[..., HttpResponseBase]

PLAIN_TEXT = "text/plain; charset=utf-8"
WITHIN_THE_FORM = {
    "HX-Retarget": "find .refusal",
    "HX-Reswap": "textContent show:none",
    "HX-Replace-Url": "false",
}
"""An answer that leaves the page alone, and so the typing and the selection."""


class Refused(HttpResponseRedirect):
    """Nothing was done, so the same form may be tried again."""


def reply(request: HttpRequest, text: str, *, undo: str = "", to: str = "") -> HttpResponse:
    """Show a message on the page `to`, or else back. Its Undo button posts to `undo`."""
    messages.info(request, text, extra_tags=undo)
    return redirect(to) if to else go_back(request)


def leave(request: HttpRequest, text: str, *, to: str) -> HttpResponse:
    """Reply on a page of another kind, whose styles a swap in place would not bring."""
    response = reply(request, text, to=to)
    if "HX-Request" in request.headers:
        return HttpResponse(status=204, headers={"HX-Redirect": response["Location"]})
    return response


def refuse(request: HttpRequest, refusal: Refusal, *, to: str = "") -> Refused:
    return Refused(reply(request, str(refusal), to=to)["Location"])


def previous_page(request: HttpRequest) -> str:
    address = request.POST.get("next") or request.GET.get("next", "")
    is_ours = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return address if is_ours else "/"


def go_back(request: HttpRequest) -> HttpResponseRedirect:
    return HttpResponseRedirect(previous_page(request))


def action(view: View) -> View:
    """A view that a button posts to. A refusal is shown on the page that the button is on.

    A form that includes `_refusal.html` is told there instead.
    """

    @require_POST
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        try:
            return view(request, **arguments)
        except Refusal as refusal:
            if "shows_refusals" in request.POST and "HX-Request" in request.headers:
                return HttpResponse(str(refusal), PLAIN_TEXT, headers=WITHIN_THE_FORM)
            return refuse(request, refusal)

    return guarded
