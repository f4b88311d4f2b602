"""The page of backups, and what the admin must hear of on any page."""

import os
from collections.abc import Iterator
from pathlib import Path

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from photoapp.accounts.access import Request, admins_only
from photoapp.jobs.claims import FAULT_NOTICE, faults
from photoapp.maintenance import nightly
from photoapp.maintenance.models import Backups
from photoapp.web.forms import refusals_shown_in
from photoapp.web.responses import reply


class BackupFolderForm(forms.Form):
    folder = forms.CharField(
        label="Folder for full nightly backups",
        required=False,
        max_length=1000,
        widget=forms.TextInput(attrs={"placeholder": "/mnt/usb/kindred", "autocapitalize": "off"}),
    )

    def clean_folder(self) -> Path | None:
        # File managers put quotes around a path that they copy.
        if not (typed := self.cleaned_data["folder"].strip("\"'")):
            return None
        if not typed.startswith(("/", "~/")):
            raise forms.ValidationError("Give the folder’s whole path, such as /mnt/usb/kindred.")
        return Path(os.path.realpath(Path(typed).expanduser()))


@admins_only
def backups(request: Request) -> HttpResponse:
    state = Backups.get()
    form = BackupFolderForm(request.POST or None, initial={"folder": str(state)})
    if form.is_valid():
        with refusals_shown_in(form, "folder"):
            nightly.choose_folder(folder := form.cleaned_data["folder"])
            text = "Backing up there now." if folder else "Full backups are off."
            return reply(request, text, to="backups")
    context = {
        "form": form,
        "state": state,
        "copies_kept": nightly.COPIES_KEPT,
        "copies_folder": settings.HOME / "backups",
    }
    return render(request, "maintenance/backups.html", context)


def notices(request: HttpRequest) -> dict[str, object]:
    """A function, so that only the pages that show them ask the database."""
    return {"admin_notices": _notices}


def _notices() -> Iterator[tuple[str, str]]:
    """Each with the address of the page that says more."""
    if faults():
        yield FAULT_NOTICE, reverse("folders")
    if Backups.objects.exclude(problem="").exists():
        yield "The last backup failed.", reverse("backups")
