import shutil
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django_htmx.http import trigger_client_event

from photoapp.accounts.access import Request
from photoapp.jobs import presence
from photoapp.jobs.models import Job, State

LEAST_FREE_BYTES = 200_000_000
FIRST_POLL_WITHIN = timedelta(seconds=2)


def activity(request: Request) -> HttpResponse:
    """The strip that shows what is running. Pages poll it, and hear from it of new photos."""
    job = Job.objects.filter(state=State.RUNNING).exclude(stage="").order_by("pk").first()
    latest = Job.objects.filter(state=State.DONE).last()
    signature = f"{latest.pk if latest else 0}.{job.pk if job else 0}.{job.done if job else 0}"
    response = render(request, "jobs/_activity.html", {"job": job, "signature": signature})
    # A first poll has nothing to compare with, and work may have ended since its page was made.
    just_ended = Job.objects.filter(finished__gt=timezone.now() - FIRST_POLL_WITHIN)
    since = request.GET.get("since")
    if since != signature and (since or just_ended.exists()):
        trigger_client_event(response, "library-changed")
    return response


@login_not_required
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """What a monitor can ask without logging in. It tells nothing about the photos."""
    checks = {
        "database": _database_answers(),
        "workers": presence.count_workers() > 0,
        "disk": shutil.disk_usage(settings.HOME).free > LEAST_FREE_BYTES,
    }
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)


def _database_answers() -> bool:
    try:
        Job.objects.exists()
    except DatabaseError:
        return False
    return True
