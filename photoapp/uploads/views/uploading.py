from http import HTTPStatus

from django.core.paginator import Paginator
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode

from photoapp.accounts.access import Request, editor_action, editors_only
from photoapp.base.errors import Refusal
from photoapp.jobs import tasks
from photoapp.library.access import in_family_library, visible_to
from photoapp.library.models import IMPORT_STAGE, File
from photoapp.uploads import receipts
from photoapp.uploads.forms import PieceForm
from photoapp.uploads.layout import uploaded_by
from photoapp.uploads.privacy import move_uploads
from photoapp.uploads.receiving import PIECE_BYTES, receive
from photoapp.uploads.storing import Stored
from photoapp.web.forms import ids_among
from photoapp.web.responses import reply
from photoapp.web.tags import counted

PAGE_SIZE = 60
FAULTS_SHOWN = 20


@editors_only
def upload(request: Request) -> HttpResponse:
    theirs = uploaded_by(request.user).order_by("-pk")
    shown = theirs.filter(visible_to(request.user, "photo__"), status=File.Status.OK, role="")
    pages = Paginator(shown.select_related("photo", "folder"), PAGE_SIZE)
    context = {
        "page": pages.get_page(request.GET.get("page")),
        "waiting": theirs.filter(pk__in=tasks.waiting(IMPORT_STAGE)).count(),
        "unreadable": theirs.filter(status=File.Status.UNREADABLE)[:FAULTS_SHOWN],
        "piece_bytes": PIECE_BYTES,
    }
    return render(request, "uploads/upload.html", context)


@editor_action
def piece(request: Request) -> JsonResponse:
    form = PieceForm(request.POST, request.FILES)
    try:
        if not form.is_valid():
            raise Refusal("The upload was garbled. Reload the page and try again.")
        sent = form.cleaned_data
        result = receive(form.upload(request.user), sent["offset"], sent["piece"].read())
    except Refusal as refusal:
        return JsonResponse({"refused": str(refusal)}, status=HTTPStatus.UNPROCESSABLE_ENTITY)
    if isinstance(result, Stored):
        receipts.record(request.user, sent["key"], result)
        return JsonResponse(_answer(result))
    return JsonResponse({"offset": result})


@editor_action
def withhold(request: Request) -> JsonResponse:
    """Make uploads private that set out for the family."""
    arrived = receipts.make_private(request.user, set(request.POST.getlist("key")))
    answers = {
        key: _answer(stored) | {"is_private": _is_private(stored)}
        for key, stored in arrived.items()
    }
    return JsonResponse({"uploads": answers})


@editor_action
def change_privacy(request: Request, private: bool) -> HttpResponse:
    ids = ids_among(request.POST.getlist("file") + request.GET.getlist("file"))[:PAGE_SIZE]
    contents = list(uploaded_by(request.user).filter(pk__in=ids).values_list("digest", flat=True))
    moved = move_uploads(request.user, ids, private=private)
    if not moved:
        return reply(request, "Nothing changed." if ids else "Tick some photos first.")
    text = f"{'Only you see' if private else 'The family now sees'} {counted(len(moved), 'photo')}."
    if private and File.objects.filter(in_family_library("photo__"), digest__in=contents).exists():
        text = "Your uploads are private, but the family’s folders hold copies of some."
    undo = reverse("show_uploads" if private else "hide_uploads")
    query = urlencode({"file": [one.pk for one in moved]}, doseq=True)
    return reply(request, text, undo=f"{undo}?{query}")


def _answer(stored: Stored) -> dict[str, object]:
    return {"saved": _describe(stored), "is_new": stored.is_new}


def _is_private(stored: Stored) -> bool:
    return stored.file.folder.owner_id is not None


def _describe(stored: Stored) -> str:
    is_private = _is_private(stored)
    if stored.is_new:
        return "Saved, for you only" if is_private else "Saved"
    return f"Already in {'your private photos' if is_private else 'the family’s library'}"
