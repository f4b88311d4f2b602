"""Who may call a view. Every view needs a login unless it says otherwise."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django_htmx.middleware import HtmxDetails

from photoapp.accounts.models import Member
from photoapp.web.responses import View


class Request(HttpRequest):
    """A request that has passed the login check."""

    user: Member
    htmx: HtmxDetails


def _only(allowed: Callable[[Member], bool]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: Request, **arguments: Any) -> HttpResponseBase:
            if not allowed(request.user):
                raise PermissionDenied
            return view(request, **arguments)

        return guarded

    return decorate


admins_only = _only(lambda member: member.is_admin)
editors_only = _only(lambda member: member.can_edit)
