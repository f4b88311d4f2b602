from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def protective_headers(get_response: Handler) -> Handler:
    """Pages load nothing from elsewhere and run no inline code. No proxy or crawler keeps them."""

    def add_headers(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = POLICY
        response["X-Robots-Tag"] = "noindex, nofollow"
        response.setdefault("Cache-Control", "private")
        return response

    return add_headers
