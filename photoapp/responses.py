"""How a form's view ends: a word on what happened, and the page that the form was on."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme


def notify(request: HttpRequest, text: str, *, undo: str = "") -> None:
    """Show a message on the next page. `undo` is the address that its Undo button posts to."""
    messages.info(request, text, extra_tags=undo)


def previous_page(request: HttpRequest) -> str:
    address = request.POST.get("next", "")
    is_ours = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return address if is_ours else "/"


def go_back(request: HttpRequest) -> HttpResponseRedirect:
    return HttpResponseRedirect(previous_page(request))
