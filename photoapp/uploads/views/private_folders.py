"""Private folders. The admin, who chooses the server's folders, makes one; its owner ends it."""

from django.core import signing
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from photoapp.accounts.access import Request
from photoapp.base.errors import Refusal
from photoapp.uploads import privacy
from photoapp.uploads.forms import PrivateFolderForm
from photoapp.web.responses import notify

UNDO_SECONDS = 60 * 60


def private_folders(request: Request) -> HttpResponse:
    member = request.user
    form = PrivateFolderForm(request.POST or None)
    if member.is_admin and form.is_valid():
        try:
            folder = privacy.keep_private(**form.cleaned_data)
        except Refusal as refusal:
            form.add_error("path", str(refusal))
        else:
            notify(request, f"Only {form.cleaned_data['member']} sees the photos in {folder}.")
            return redirect("private_folders")
    folders = [one for one in privacy.private_folders() if member.is_admin or one.owner == member]
    return render(request, "uploads/private_folders.html", {"folders": folders, "form": form})


@require_POST
def open_folder(request: Request, folder_id: int) -> HttpResponse:
    folder = request.user.folders.get(pk=folder_id)
    if folder not in privacy.private_folders():
        raise Http404
    privacy.give_up(folder)
    undo = reverse("take_folder_back", args=[_signer(request).sign_object(folder.path)])
    notify(request, f"The family now sees {folder}.", undo=undo)
    return redirect("private_folders")


@require_POST
def take_back(request: Request, token: str) -> HttpResponse:
    try:
        path = _signer(request).unsign_object(token, max_age=UNDO_SECONDS)
        notify(request, f"{privacy.keep_private(path, request.user)} is private again.")
    except signing.BadSignature:
        raise Http404 from None
    except Refusal as refusal:
        notify(request, str(refusal))
    return redirect("private_folders")


def _signer(request: Request) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"a folder that member {request.user.pk} gave up")
