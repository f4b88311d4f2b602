"""Private folders. The admin, who chooses the server's folders, makes one; its owner ends it."""

from django.core import signing
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from photoapp.accounts.access import Request
from photoapp.base.errors import Refusal
from photoapp.uploads import privacy
from photoapp.uploads.forms import PrivateFolderForm
from photoapp.web.forms import refusals_shown_in
from photoapp.web.responses import action, refuse, reply
from photoapp.web.tags import counted

UNDO_SECONDS = 60 * 60
PAGE_SIZE = 60


def private_folders(request: Request) -> HttpResponse:
    member = request.user
    form = PrivateFolderForm(request.POST or None)
    if member.is_admin and form.is_valid():
        with refusals_shown_in(form, "path"):
            folder = privacy.keep_private(**form.cleaned_data)
            text = f"Only {form.cleaned_data['member']} sees the photos in {folder}."
            return reply(request, text, to="private_folders")
    folders = [one for one in privacy.private_folders() if member.is_admin or one.owner == member]
    tiles = privacy.strays(member).filter(role="", photo__trashed=None).select_related("photo")
    page = Paginator(tiles.order_by("-pk"), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"folders": folders, "form": form, "page": page}
    return render(request, "uploads/private_folders.html", context)


@action
def open_folder(request: Request, folder_id: int) -> HttpResponse:
    folder = request.user.folders.get(pk=folder_id)
    if folder not in privacy.private_folders():
        raise Http404
    privacy.give_up(folder)
    undo = reverse("take_folder_back", args=[_signer(request).sign_object(folder.path)])
    return reply(request, f"The family now sees {folder}.", undo=undo, to="private_folders")


@action
def show_strays(request: Request) -> HttpResponse:
    ids = [int(pk) for pk in request.POST.getlist("file") if pk.isdecimal() and len(pk) < 19]
    count = privacy.show_strays(request.user, ids[:PAGE_SIZE])
    text = f"The family now sees {counted(count, 'photo')}." if count else "Tick some photos first."
    return reply(request, text, to="private_folders")


@action
def take_back(request: Request, token: str) -> HttpResponse:
    path = _signer(request).unsign_object(token, max_age=UNDO_SECONDS)
    try:
        text = f"{privacy.keep_private(path, request.user)} is private again."
    except Refusal as refusal:
        return refuse(request, refusal, to="private_folders")
    return reply(request, text, to="private_folders")


def _signer(request: Request) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"a folder that member {request.user.pk} gave up")
