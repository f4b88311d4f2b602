from functools import partial

from django.http import HttpResponse
from django.shortcuts import render

from photoapp.accounts.access import Request
from photoapp.albums.searching import find
from photoapp.base.errors import Refusal
from photoapp.browse import collections
from photoapp.browse.suggestions import suggest
from photoapp.browse.views.grids import show_grid
from photoapp.library.access import visible_photos
from photoapp.search.indexing import is_indexing
from photoapp.search.parsing import LONGEST_SEARCH, in_plain_words


def search(request: Request) -> HttpResponse:
    text, problem = request.GET.get("q", "").strip(), ""
    try:
        found = find(text, request.user)
    except Refusal as refusal:
        found, problem = find("", request.user), str(refusal)
    typed = found.asked.typed if "person:" in text else text
    return show_grid(
        request,
        "browse/search.html",
        collections.of_search(text, found),
        search=found.used,
        dropped=found.dropped,
        asked=text,
        typed=typed,
        title=in_plain_words(typed),
        problem=problem,
        indexing=partial(is_indexing, visible_photos(request.user)),
    )


def suggestions(request: Request) -> HttpResponse:
    typed = request.GET.get("q", "")[:LONGEST_SEARCH]
    context = {"suggestions": suggest(typed, request.user)}
    return render(request, "browse/_suggestions.html", context)
