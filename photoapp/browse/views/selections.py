"""What the selection bar and the viewer's buttons post to."""

from typing import Any

from django.db import transaction
from django.http import HttpResponse, StreamingHttpResponse

from photoapp.accounts.access import Request, editor_action
from photoapp.albums import revisions
from photoapp.albums.changes import Change, Selection, choose_cover, find_change
from photoapp.albums.contents import holds_nothing_else, visible_albums
from photoapp.albums.forms import SelectionForm
from photoapp.base.errors import Refusal
from photoapp.browse.views.albums import deleted, revised
from photoapp.library.downloads import zip_response
from photoapp.library.undoing import recalled, remember
from photoapp.web.forms import cleaned
from photoapp.web.responses import action, reply
from photoapp.web.tags import counted


@action
@transaction.atomic
def change(request: Request) -> HttpResponse:
    asked = find_change(request.POST.get("action", ""), request.user)
    return _apply(request, asked, _selection(request)[0])


@action
@transaction.atomic
def undo(request: Request, token: str) -> HttpResponse:
    member = request.user
    with recalled(member, request.path) as way_back:
        asked = find_change(way_back["action"], member)
        album = visible_albums(member).filter(pk=way_back["album"]).first()
        chosen = Selection(member, way_back["photos"], album, is_undo=True)
        if album and way_back["is_album_new"] and holds_nothing_else(album, chosen.photo_ids):
            return deleted(request, album)
        return _apply(request, asked, chosen)


@editor_action
def arrange(request: Request) -> HttpResponse:
    chosen, sent = _selection(request)
    beside = {side: sent[side] for side in ("before", "after")}
    photo_ids = list(chosen.photos.values_list("pk", flat=True))
    made = revisions.arrange(chosen.gathered_album, request.user, photo_ids, **beside)
    return revised(request, made, f"Moved {counted(len(made.move['entries']), 'photo')}.")


@editor_action
def cover(request: Request) -> HttpResponse:
    chosen = _selection(request)[0]
    return revised(request, choose_cover(chosen), f"Changed the cover of {chosen.album}.")


@action
def download(request: Request) -> StreamingHttpResponse:
    return zip_response(_selection(request)[0].photos, "Photos")


def _selection(request: Request) -> tuple[Selection, dict[str, Any]]:
    sent = cleaned(SelectionForm(request.POST, request.user))
    is_shown = sent["audience"] == "family"
    return Selection(request.user, sent["photos"], sent["album"], sent["title"], is_shown), sent


def _apply(request: Request, made: Change, chosen: Selection) -> HttpResponse:
    album_named = chosen.album
    if not (changed := made.apply(chosen)):
        raise Refusal("That was already so.")
    undoing = remember(
        request.user,
        "undo_change",
        action=made.opposite,
        photos=changed,
        album=chosen.album and chosen.album.pk,
        is_album_new=chosen.album != album_named,
    )
    report = made.report.format(photos=counted(len(changed), "photo"), album=chosen.album)
    return reply(request, report, undo=undoing)
