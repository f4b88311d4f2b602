"""Who may call a view. Every view needs a login unless it says otherwise."""

from collections.abc import Callable

from django.contrib.auth.decorators import user_passes_test
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from photoapp.accounts.models import Member
from photoapp.web.responses import View, action


class Request(HttpRequest):
    """A request that has passed the login check."""

    user: Member
    htmx: HtmxDetails


def _only(allowed: Callable[[Member], bool]) -> Callable[[View], View]:
    def check(user: object) -> bool:
        # Were this to return False, Django would ask for another login.
        if not (isinstance(user, Member) and allowed(user)):
            raise PermissionDenied
        return True

    return user_passes_test(check)


admins_only = _only(lambda member: member.is_admin)
editors_only = _only(lambda member: member.can_edit)


def admin_action(view: View) -> View:
    return action(admins_only(view))


def editor_action(view: View) -> View:
    return action(editors_only(view))
