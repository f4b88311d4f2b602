import re

from django.core.exceptions import ObjectDoesNotExist
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from photoapp.base.errors import Unreadable

# RFC 3986's reg-name and port. Nothing in it can end the host's part of an address.
HOST = re.compile(r"[\w.~!$&'()*+,;=%-]+(:\d+)?", re.ASCII)
POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
NOT_FOUND = (ObjectDoesNotExist, BadSignature, Unreadable)


class ProtectiveHeaders(MiddlewareMixin):
    """Pages load nothing from elsewhere and run no inline code. No proxy or crawler keeps them."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response["Content-Security-Policy"] = POLICY
        response["X-Robots-Tag"] = "noindex, nofollow"
        # Back shows a stored page without asking whether it is still true.
        is_page = request.method == "GET" and "text/html" in response.get("Content-Type", "")
        response.setdefault("Cache-Control", "private, no-store" if is_page else "private")
        return response


class ErrorPages(MiddlewareMixin):
    """Code below the views knows nothing of HTTP. Its errors get their pages here."""

    def process_exception(self, request: HttpRequest, error: Exception) -> None:
        if isinstance(error, NOT_FOUND):
            raise Http404 from error


class AnyHostName(MiddlewareMixin):
    """Home networks give names that Django refuses, such as my_nas or anna's-mac.lan.

    Redirects, links and the CSRF check all ask `get_host`, whose pattern has no setting.
    """

    def process_request(self, request: HttpRequest) -> None:
        host = request.META.get("HTTP_HOST", "")
        if HOST.fullmatch(host):
            request.get_host = lambda: host  # type: ignore[method-assign]
