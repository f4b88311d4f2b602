"""Django's admin, as a window on the records."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest


class Records(admin.ModelAdmin[Any]):
    """Read-only, because an edit made here would bypass the history and could not be undone."""

    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
