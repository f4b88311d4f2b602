from pathlib import Path

from django import forms
from django.core import signing
from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from photoapp.accounts.access import Request, admin_action, admins_only
from photoapp.ingest.planning import retry_files
from photoapp.ingest.scanning import remove_folder
from photoapp.ingest.sidecars import SIDECARS_JOB
from photoapp.jobs import tasks
from photoapp.jobs.claims import faults
from photoapp.jobs.models import Job
from photoapp.jobs.queue import enqueue
from photoapp.library.access import visible_files, visible_folders
from photoapp.library.fields import escaped, unescaped
from photoapp.library.folders import (
    HOW_TO_EXPORT,
    add_folder,
    apple_libraries_in,
    checked,
    queue_scan,
)
from photoapp.library.models import IMPORT_STAGE, File, Folder
from photoapp.uploads.layout import is_uploads, title_of
from photoapp.web.forms import refusals_shown_in
from photoapp.web.responses import reply
from photoapp.web.tags import counted

PAGE_SIZE = 50


class FolderForm(forms.Form):
    path = forms.CharField(
        label="Add a folder on the computer that runs Kindred",
        widget=forms.TextInput(attrs={"placeholder": "/mnt/photos", "autocapitalize": "off"}),
    )


@admins_only
def folders(request: Request) -> HttpResponse:
    form = FolderForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_in(form, "path"):
            # File managers put quotes around a path that they copy.
            return _add(request, checked(form.cleaned_data["path"].strip("\"'")))
    listed = visible_folders(request.user).annotate(
        present=Count("files", filter=Q(files__status=File.Status.OK)),
        waiting=Count("files", filter=Q(files__in=tasks.waiting(IMPORT_STAGE))),
        gone=Count(
            "files__photo",
            filter=Q(files__status=File.Status.MISSING, files__photo__missing=True),
            distinct=True,
        ),
    )
    writings = Job.objects.filter(kind=SIDECARS_JOB).order_by("pk")
    last_writing = {job.options["folder_id"]: job for job in writings}
    troubled = _troubled(request).order_by("-status", "directory", "name")
    context = {
        "form": form,
        "faults": faults(),
        "folders": [
            {
                "folder": folder,
                "title": title_of(folder) or str(folder),
                "writing": last_writing.get(folder.pk),
                "apple_libraries": apple_libraries_in(folder),
                "is_removable": _is_removable(folder),
            }
            for folder in listed.order_by("path")
        ],
        "how_to_export": HOW_TO_EXPORT,
        "troubled": Paginator(troubled, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "ingest/folders.html", context)


@admin_action
def scan(request: Request, folder_id: int) -> HttpResponse:
    folder = visible_folders(request.user).get(pk=folder_id)
    queue_scan(folder.pk)
    return reply(request, f"Looking through {folder}.")


@admin_action
def write_sidecars(request: Request, folder_id: int) -> HttpResponse:
    folder = visible_folders(request.user).get(pk=folder_id)
    enqueue(SIDECARS_JOB, folder_id=folder.pk)
    return reply(request, f"Writing names to sidecars in {folder}.")


@admin_action
def remove(request: Request, folder_id: int) -> HttpResponse:
    folder = Folder.objects.get(pk=folder_id)
    if not _is_removable(folder):
        raise Http404
    remove_folder(folder)
    undo = reverse("restore_folder", args=[signing.dumps(escaped(folder.path), salt=__name__)])
    return reply(request, f"Removed {folder} from Kindred. Its files are untouched.", undo=undo)


@admin_action
def restore(request: Request, token: str) -> HttpResponse:
    return _add(request, Path(unescaped(signing.loads(token, salt=__name__))))


@admin_action
def retry(request: Request, file_id: int | None = None) -> HttpResponse:
    files = _troubled(request).filter(pk=file_id) if file_id else _troubled(request)
    retry_files(files)
    return reply(request, f"Trying {counted(files.count(), 'file')} again.")


def _add(request: Request, root: Path) -> HttpResponse:
    folder = add_folder(root, request.user)
    if folder not in visible_folders(request.user):
        return reply(request, "That folder is someone’s private one, and stays so.", to="folders")
    queue_scan(folder.pk)
    return reply(request, f"Looking through {folder}.", to="folders")


def _is_removable(folder: Folder) -> bool:
    """Uploads are their members', and a private folder would fall to the family's around it."""
    return folder.owner_id is None and not is_uploads(folder)


def _troubled(request: Request) -> QuerySet[File]:
    return visible_files(request.user).exclude(reason="")
