"""Django's admin, as a window on the records."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin  # noqa: F401 (it registers the groups)
from django.contrib.auth.models import Group
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from photoapp.accounts.models import Member

# Roles decide what a member may do. Django's groups would look as if they did.
admin.site.unregister(Group)


Scope = Callable[[Member], QuerySet[Any]]


class Records(admin.ModelAdmin[Any]):
    """Read-only, because an edit made here would bypass the history and could not be undone."""

    show_full_result_count = False
    scope: Scope

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        assert isinstance(request.user, Member)
        return self.scope(request.user)

    def _never(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_add_permission = has_change_permission = has_delete_permission = _never


def show_records(model: type[Model], scope: Scope, **options: Any) -> None:
    """`scope` gives the rows that an admin may see, for they see no one's private photos either."""
    admin.site.register(model, Records, scope=staticmethod(scope), **options)
