"""What the admin must hear of, whichever page they are on."""

from collections.abc import Iterator

from django.http import HttpRequest
from django.urls import reverse

from photoapp.jobs.claims import FAULT_NOTICE, faults
from photoapp.maintenance.models import Backups


def notices(request: HttpRequest) -> dict[str, object]:
    """A function, so that only the pages that show them ask the database."""
    return {"admin_notices": _notices}


def _notices() -> Iterator[tuple[str, str]]:
    """Each with the address of the page that says more."""
    if faults():
        yield FAULT_NOTICE, reverse("folders")
    if Backups.objects.exclude(problem="").exists():
        yield "The last backup failed.", reverse("backups")
