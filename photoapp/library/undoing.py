"""The way back from a change to a selection, whose ids would not fit in the address of Undo."""

from collections.abc import Iterator
from contextlib import contextmanager
from secrets import token_urlsafe
from typing import Any

from django.urls import reverse

from photoapp.accounts.models import Member
from photoapp.base.errors import Refusal
from photoapp.library.models import WayBack

KEPT = 50
"""For each member."""


def remember(member: Member, view: str, **steps: Any) -> str:
    """Returns the address for Undo. Its view takes a token."""
    theirs = WayBack.objects.filter(member=member).order_by("-pk")
    theirs.filter(pk__in=list(theirs.values_list("pk", flat=True)[KEPT - 1 :])).delete()
    address = reverse(view, args=[token_urlsafe(8)])
    return WayBack.objects.create(member=member, address=address, steps=steps).address


@contextmanager
def recalled(member: Member, address: str) -> Iterator[dict[str, Any]]:
    """What was remembered. It is used up unless the block fails."""
    way_back = WayBack.objects.filter(member=member, address=address).first()
    if not way_back:
        raise Refusal("That can no longer be undone.")
    yield way_back.steps
    way_back.delete()
