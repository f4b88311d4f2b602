from http import HTTPStatus

from django.http import HttpResponse, JsonResponse

from photoapp.accounts.access import Request, editor_action
from photoapp.base.batches import batched, listed
from photoapp.base.errors import Refusal
from photoapp.library.access import in_family_library
from photoapp.library.models import File
from photoapp.library.undoing import recalled, remember
from photoapp.uploads import receipts
from photoapp.uploads.forms import PieceForm
from photoapp.uploads.layout import uploaded_by
from photoapp.uploads.privacy import move_uploads
from photoapp.uploads.receiving import receive
from photoapp.uploads.storing import Stored
from photoapp.web.forms import selected_photos
from photoapp.web.responses import reply
from photoapp.web.tags import counted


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
    photo_ids = selected_photos(request.POST.getlist("photos"))
    files = uploaded_by(request.user).filter(photo__in=listed(photo_ids))
    # A RAW file follows its JPEG, and is no photo to be counted.
    file_ids = list(files.exclude(role=File.Role.RAW).values_list("pk", flat=True))
    return _move(request, file_ids, private=private)


@editor_action
def undo_privacy(request: Request, token: str) -> HttpResponse:
    with recalled(request.user, request.path) as way_back:
        return _move(request, way_back["files"], private=way_back["private"])


def _move(request: Request, file_ids: list[int], *, private: bool) -> HttpResponse:
    chosen = uploaded_by(request.user).filter(pk__in=listed(file_ids))
    contents = list(chosen.values_list("digest", flat=True))
    if not (moved := [file.pk for file in move_uploads(request.user, file_ids, private=private)]):
        raise Refusal("That was already so.")
    text = f"{'Only you see' if private else 'The family now sees'} {counted(len(moved), 'photo')}."
    shown = File.objects.filter(in_family_library("photo__"))
    if private and any(shown.filter(digest__in=some).exists() for some in batched(contents)):
        text = "Your uploads are private, but the family’s folders hold copies of some."
    # By file, because a photo may join its twin as it changes hands.
    undo = remember(request.user, "undo_privacy", files=moved, private=not private)
    return reply(request, text, undo=undo)


def _answer(stored: Stored) -> dict[str, object]:
    return {"saved": _describe(stored), "is_new": stored.is_new}


def _is_private(stored: Stored) -> bool:
    return stored.file.folder.owner_id is not None


def _describe(stored: Stored) -> str:
    is_private = _is_private(stored)
    if stored.is_new:
        return "Saved, for you only" if is_private else "Saved"
    return f"Already in {'your private photos' if is_private else 'the family’s library'}"
