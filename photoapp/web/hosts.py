"""Home networks give names that Django refuses, such as my_nas or anna's-mac.lan."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

# RFC 3986's reg-name and port. Nothing in it can end the host's part of an address.
HOST = re.compile(r"[\w.~!$&'()*+,;=%-]+(:\d+)?", re.ASCII)


def any_host_name(get_response: Handler) -> Handler:
    """Redirects, links and the CSRF check all ask `get_host`, whose pattern has no setting."""

    def accept_host(request: HttpRequest) -> HttpResponse:
        host = request.META.get("HTTP_HOST", "")
        if HOST.fullmatch(host):
            request.get_host = lambda: host  # type: ignore[method-assign]
        return get_response(request)

    return accept_host
