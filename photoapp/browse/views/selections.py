"""What the selection bar and the viewer's buttons post to."""

from secrets import token_urlsafe
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from photoapp.accounts.access import Request, editors_only
from photoapp.albums import entries
from photoapp.albums.changes import CHANGES, Selection
from photoapp.albums.contents import album_photos, visible_albums
from photoapp.albums.forms import SelectionForm, cleaned
from photoapp.albums.models import Album
from photoapp.base.errors import Refusal
from photoapp.library.downloads import zip_response
from photoapp.web.responses import go_back, notify, refusals_as_messages
from photoapp.web.tags import counted


@require_POST
@refusals_as_messages
@transaction.atomic
def change(request: Request) -> HttpResponse:
    action = request.POST.get("action", "")
    _check_allowed(request, action)
    chosen, sent = _selection(request)
    if action == "add" and not chosen.album and sent["title"]:
        chosen.album = Album.objects.create(title=sent["title"], creator=request.user)
    _apply(request, action, chosen)
    return go_back(request)


@require_POST
@refusals_as_messages
@transaction.atomic
def undo(request: Request, token: str) -> HttpResponse:
    latest = request.session.get("undo", {})
    if latest.get("token") != token:
        raise Refusal("That can no longer be undone.")
    _check_allowed(request, latest["action"])
    album = visible_albums(request.user).filter(pk=latest["album"]).first()
    _apply(request, latest["action"], Selection(request.user, latest["photos"], album))
    return go_back(request)


@require_POST
@editors_only
@refusals_as_messages
def arrange(request: Request) -> HttpResponse:
    chosen, sent = _selection(request)
    entries.arrange(chosen.gathered_album, chosen.photo_ids, before=sent["before"])
    return go_back(request)


@require_POST
@editors_only
@refusals_as_messages
def choose_cover(request: Request) -> HttpResponse:
    chosen, _ = _selection(request)
    if not chosen.album or not (cover := album_photos(chosen.album, chosen.photos).first()):
        raise Refusal("Choose a photo that is in the album.")
    Album.objects.filter(pk=chosen.album.pk).update(cover=cover)
    notify(request, f"Changed the cover of {chosen.album}.")
    return go_back(request)


@require_POST
@refusals_as_messages
def download(request: Request) -> StreamingHttpResponse:
    return zip_response(_selection(request)[0].photos, "Photos")


def _selection(request: Request) -> tuple[Selection, dict[str, Any]]:
    sent = cleaned(SelectionForm(request.POST, request.user))
    return Selection(request.user, sent["photos"], sent["album"]), sent


def _check_allowed(request: Request, action: str) -> None:
    if not (request.user.can_edit or (action in CHANGES and CHANGES[action].for_everyone)):
        raise PermissionDenied
    if action not in CHANGES:
        raise Refusal("Choose what to do with the photos.")


def _apply(request: Request, action: str, chosen: Selection) -> None:
    made = CHANGES[action]
    if not (changed := made.apply(chosen)):
        raise Refusal("That was already so.")
    # The ids stay in the session, because thousands of them would not fit in an address.
    token = token_urlsafe(8)
    request.session["undo"] = {
        "token": token,
        "action": made.opposite,
        "photos": changed,
        "album": chosen.album and chosen.album.pk,
    }
    report = made.report.format(photos=counted(len(changed), "photo"), album=chosen.album)
    notify(request, report, undo=reverse("undo_change", args=[token]))
