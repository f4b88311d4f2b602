from django.core.exceptions import ObjectDoesNotExist
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from photoapp.base.errors import Unreadable

POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


class ProtectiveHeaders(MiddlewareMixin):
    """Pages load nothing from elsewhere and run no inline code. No proxy or crawler keeps them."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response["Content-Security-Policy"] = POLICY
        response["X-Robots-Tag"] = "noindex, nofollow"
        response.setdefault("Cache-Control", "private")
        return response


class ErrorPages(MiddlewareMixin):
    """Code below the views knows nothing of HTTP. Its errors get their pages here."""

    def process_exception(self, request: HttpRequest, error: Exception) -> None:
        if isinstance(error, ObjectDoesNotExist | BadSignature | Unreadable):
            raise Http404 from error
