"""Home networks give names that Django refuses, such as my_nas or anna's-mac.lan."""

import re

from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

# RFC 3986's reg-name and port. Nothing in it can end the host's part of an address.
HOST = re.compile(r"[\w.~!$&'()*+,;=%-]+(:\d+)?", re.ASCII)


class AnyHostName(MiddlewareMixin):
    """Redirects, links and the CSRF check all ask `get_host`, whose pattern has no setting."""

    def process_request(self, request: HttpRequest) -> None:
        host = request.META.get("HTTP_HOST", "")
        if HOST.fullmatch(host):
            request.get_host = lambda: host  # type: ignore[method-assign]
