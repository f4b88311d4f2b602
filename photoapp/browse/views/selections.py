"""What the selection bar and the viewer's buttons post to."""

from secrets import token_urlsafe
from typing import Any

from django.db import transaction
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import reverse

from photoapp.accounts.access import Request, editor_action
from photoapp.albums import entries
from photoapp.albums.changes import Change, Selection, choose_cover, find_change
from photoapp.albums.contents import visible_albums
from photoapp.albums.forms import SelectionForm
from photoapp.base.errors import Refusal
from photoapp.library.downloads import zip_response
from photoapp.web.forms import cleaned
from photoapp.web.responses import action, go_back, reply
from photoapp.web.tags import counted


@action
@transaction.atomic
def change(request: Request) -> HttpResponse:
    asked = find_change(request.POST.get("action", ""), request.user)
    return _apply(request, asked, _selection(request)[0])


@action
@transaction.atomic
def undo(request: Request, token: str) -> HttpResponse:
    latest = request.session.get("undo", {})
    if latest.get("token") != token:
        raise Refusal("That can no longer be undone.")
    asked = find_change(latest["action"], request.user)
    album = visible_albums(request.user).filter(pk=latest["album"]).first()
    return _apply(request, asked, Selection(request.user, latest["photos"], album))


@editor_action
def arrange(request: Request) -> HttpResponse:
    chosen, sent = _selection(request)
    entries.arrange(chosen.gathered_album, chosen.photo_ids, before=sent["before"])
    return go_back(request)


@editor_action
def cover(request: Request) -> HttpResponse:
    chosen = _selection(request)[0]
    choose_cover(chosen)
    return reply(request, f"Changed the cover of {chosen.album}.")


@action
def download(request: Request) -> StreamingHttpResponse:
    return zip_response(_selection(request)[0].photos, "Photos")


def _selection(request: Request) -> tuple[Selection, dict[str, Any]]:
    sent = cleaned(SelectionForm(request.POST, request.user))
    return Selection(request.user, sent["photos"], sent["album"], sent["title"]), sent


def _apply(request: Request, made: Change, chosen: Selection) -> HttpResponse:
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
    return reply(request, report, undo=reverse("undo_change", args=[token]))
