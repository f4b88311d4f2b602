from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from photoapp.accounts.access import Request
from photoapp.albums.paging import newest_first, older_than
from photoapp.library import backlog
from photoapp.library.access import visible_photos

PAGE_SIZE = 120


def timeline(request: Request, after: int | None = None) -> HttpResponse:
    photos = visible_photos(request.user)
    previous = get_object_or_404(photos, pk=after) if after else None
    page = list((older_than(previous, photos) if previous else newest_first(photos))[:PAGE_SIZE])
    context = {
        "photos": page,
        "previous": previous,
        "last": page[-1] if len(page) == PAGE_SIZE else None,
        "importing": not page and backlog.waiting().exists(),
    }
    return render(request, "albums/timeline.html", context)
