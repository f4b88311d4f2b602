from django.db.models import Count
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse

from photoapp.accounts.access import Request, editor_action, editors_only
from photoapp.albums import editing, revisions
from photoapp.albums.contents import album_cover, album_photos, place_in, visible_albums
from photoapp.albums.models import Album, Entry, Revision
from photoapp.albums.searching import understand
from photoapp.browse import collections
from photoapp.browse.templatetags.photos import thumbnail_url
from photoapp.browse.views.grids import show_grid
from photoapp.library.access import visible_photos, visible_to
from photoapp.library.downloads import zip_response
from photoapp.web.responses import reply


def albums(request: Request) -> HttpResponse:
    shown = visible_albums(request.user).order_by("-changed", "-pk")
    seen = Entry.objects.filter(visible_to(request.user, "photo__"), removed=False)
    sizes = dict(seen.values_list("album").annotate(size=Count("*")))
    context = {"albums": [(album, sizes.get(album.pk, 0)) for album in shown]}
    return render(request, "browse/albums.html", context)


def album(request: Request, album_id: int) -> HttpResponse:
    shown = _find(request, album_id)
    asked = request.GET.get("at", "")
    if (place := place_in(shown, visible_photos(request.user), asked)) != asked:
        return redirect(f"{request.path}?at={place}" if place else request.path)
    collection = collections.of_album(shown, request.user)
    search = understand(shown.search, request.user, stored=True)
    return show_grid(request, "browse/album.html", collection, album=shown, search=search)


def cover(request: Request, album_id: int) -> HttpResponse:
    """Found apart from the list of albums, because a smart album's cover takes a search."""
    photo = album_cover(_find(request, album_id), visible_photos(request.user))
    return redirect(thumbnail_url(photo) if photo else static("browse/no-cover.svg"))


def download(request: Request, album_id: int) -> StreamingHttpResponse:
    shown = _find(request, album_id)
    photos = album_photos(shown, visible_photos(request.user))
    return zip_response(photos, shown.title)


@editors_only
def choices(request: Request) -> HttpResponse:
    """The albums that photos can be added to."""
    gathered = visible_albums(request.user).filter(search="").order_by("-changed", "-pk")
    return render(request, "browse/_album_choices.html", {"albums": gathered})


@editor_action
def create(request: Request) -> HttpResponse:
    return redirect("album", editing.create(request.user, request.POST).pk)


@editor_action
def edit(request: Request, album_id: int) -> HttpResponse:
    made = editing.edit(_find(request, album_id), request.user, request.POST)
    taken_back = " Any links that others made to it have ended for good."
    text = f"Saved the album.{taken_back if made.after.get('private') else ''}"
    return revised(request, made, text, to=reverse("album", args=[album_id]))


def revised(request: Request, revision: Revision, text: str, *, to: str = "") -> HttpResponse:
    undoing = reverse("undo_revision", args=[revision.album_id, revision.pk])
    return reply(request, text, undo=undoing, to=to)


@editor_action
def undo(request: Request, album_id: int, revision_id: int) -> HttpResponse:
    revisions.undo(_find(request, album_id), request.user, revision_id)
    return reply(request, "Undid that change to the album.")


@editor_action
def delete(request: Request, album_id: int) -> HttpResponse:
    return deleted(request, _find(request, album_id), to="albums")


def deleted(request: Request, doomed: Album, *, to: str = "") -> HttpResponse:
    Album.objects.filter(pk=doomed.pk).update(deleted=True)
    text = f"Deleted {doomed}. Its photos are still in the library."
    return reply(request, text, undo=reverse("restore_album", args=[doomed.pk]), to=to)


@editor_action
def restore(request: Request, album_id: int) -> HttpResponse:
    restored = visible_albums(request.user, deleted=True).get(pk=album_id)
    Album.objects.filter(pk=album_id).update(deleted=False)
    return reply(request, f"Restored {restored}.")


def _find(request: Request, album_id: int) -> Album:
    return visible_albums(request.user).get(pk=album_id)
