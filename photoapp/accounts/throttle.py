"""How many wrong passwords are put up with. django-axes counts them, and turns guessers away."""

from typing import Any

from axes.attempts import get_cool_off_threshold
from axes.helpers import get_client_ip_address, get_client_username
from axes.models import AccessAttempt
from django.db.models import Q, Sum
from django.http import HttpRequest

from photoapp.base.text import fold

TRIES = 5
"""For one name from one address, so that a stranger's guesses do not lock a member out."""
TRIES_IN_ALL = 50
"""For one name from every address, and for every name from one address."""

Credentials = dict[str, Any] | None


def name_tried(request: HttpRequest, credentials: Credentials) -> str:
    """Spellings that log in to one account share one count."""
    return fold((credentials or {}).get("username") or "")


def failure_limit(request: HttpRequest, credentials: Credentials) -> int:
    recent = AccessAttempt.objects.filter(attempt_time__gte=get_cool_off_threshold(request))
    same_name = Q(username=get_client_username(request, credentials))
    same_address = Q(ip_address=get_client_ip_address(request))
    failures = recent.aggregate(
        of_name=Sum("failures_since_start", filter=same_name, default=0),
        of_address=Sum("failures_since_start", filter=same_address, default=0),
    )
    return TRIES if max(failures.values()) < TRIES_IN_ALL else 0
