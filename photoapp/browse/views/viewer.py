from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import render

from photoapp.accounts.access import Request
from photoapp.albums.contents import visible_albums
from photoapp.browse import collections
from photoapp.browse.details import details_of
from photoapp.library.downloads import original_response
from photoapp.library.images import find_photo
from photoapp.library.paging import AS_ARRANGED
from photoapp.videos.appearances import first_appearances


def photo(request: Request, photo_id: int) -> HttpResponse:
    member = request.user
    shown = find_photo(photo_id, member)
    collection = collections.named(request.GET.get("in", "trash" if shown.trashed else ""), member)
    kept_place = request.GET.get("at", "")
    if collection.order == AS_ARRANGED:
        if placed := collection.photos.filter(pk=shown.pk).first():
            shown = placed
        else:
            collection, kept_place = collections.timeline(member), ""
    place = kept_place or collection.ranking.place_of(shown)
    previous, following = collection.ranking.without(shown).neighbours(place)
    neighbour = following or previous
    context = {
        "photo": shown,
        "collection": collection,
        "previous": previous,
        "following": following,
        "back": collection.address_at(place),
        "address": collection.address_of(shown, kept_place),
        "once_corrected": collection.address_of(shown, place),
        "once_gone": collection.address_of(neighbour) if neighbour else collection.address,
        "start": first_appearances(collection.featuring, [shown]).get(shown.pk),
        "favourite": shown.favourites.filter(member=member).exists(),
        "albums": visible_albums(member).filter(entries__photo=shown, entries__removed=False),
        "details": details_of(shown, member),
        "prefetched": "Kindred-Prefetch" in request.headers,
    }
    return render(request, "browse/viewer.html", context)


def download(request: Request, photo_id: int) -> StreamingHttpResponse:
    return original_response(find_photo(photo_id, request.user))
