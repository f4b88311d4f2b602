"""What a visitor's browser may keep, so that nothing outlives its link."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.cache import patch_vary_headers


def limit_keeping(request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
    """Back shows whatever is stored without asking, so nothing that fills a tab is stored.

    A page's pictures and further rows are stored, and the browser asks before it uses them again.
    """
    fills_a_tab = "text/html" in request.headers.get("Accept", "")
    is_part = not fills_a_tab and ("ETag" in response or "HX-Request" in request.headers)
    response["Cache-Control"] = "private, no-cache" if is_part else "private, no-store"
    patch_vary_headers(response, ["Accept"])
    return response
