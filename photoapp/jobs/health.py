"""What a monitor can ask without logging in. It tells nothing about the photos."""

import shutil

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from photoapp.jobs import presence
from photoapp.jobs.models import Job

LEAST_FREE_BYTES = 200_000_000


@login_not_required
@never_cache
def health(request: HttpRequest) -> JsonResponse:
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
