from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from photoapp.accounts.access import Request
from photoapp.accounts.models import Member
from photoapp.albums.contents import visible_albums
from photoapp.browse import collections
from photoapp.browse.details import details_of
from photoapp.library.access import trashed_photos, visible_photos
from photoapp.library.downloads import open_file
from photoapp.library.models import Photo
from photoapp.library.paging import AS_ARRANGED


def photo(request: Request, photo_id: int) -> HttpResponse:
    member = request.user
    shown = _find(photo_id, member)
    collection = collections.named(request.GET.get("in", "trash" if shown.trashed else ""), member)
    if collection.order == AS_ARRANGED:
        placed = collection.photos.filter(pk=shown.pk).first()
        shown, collection = (
            (placed, collection) if placed else (shown, collections.timeline(member))
        )
    place = collection.order.place_of(shown)
    previous = collection.order.before(collection.photos, place).first()
    following = collection.order.after(collection.photos, place).first()
    once_gone = collection.address
    if neighbour := following or previous:
        once_gone = reverse("photo", args=[neighbour.pk]) + collection.query
    context = {
        "photo": shown,
        "collection": collection,
        "previous": previous,
        "following": following,
        "back": collection.address_at(place),
        "once_gone": once_gone,
        "favourite": shown.favourites.filter(member=member).exists(),
        "albums": visible_albums(member).filter(entries__photo=shown, entries__removed=False),
        "details": details_of(shown, member),
        "prefetched": "Kindred-Prefetch" in request.headers,
    }
    return render(request, "browse/viewer.html", context)


def download(request: Request, photo_id: int) -> FileResponse:
    if opened := open_file(_find(photo_id, request.user)):
        return FileResponse(opened[0], as_attachment=True, filename=opened[1])
    raise Http404("None of this photo's files can be read now.")


def _find(photo_id: int, member: Member) -> Photo:
    return get_object_or_404(visible_photos(member) | trashed_photos(member), pk=photo_id)
