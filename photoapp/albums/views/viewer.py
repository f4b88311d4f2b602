from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from photoapp.accounts.access import Request
from photoapp.albums.paging import newer_than, older_than
from photoapp.library.access import visible_photos


def photo(request: Request, photo_id: int) -> HttpResponse:
    photos = visible_photos(request.user)
    shown = get_object_or_404(photos, pk=photo_id)
    context = {
        "photo": shown,
        "newer": newer_than(shown, photos).first(),
        "older": older_than(shown, photos).first(),
    }
    return render(request, "albums/viewer.html", context)
