from functools import partial

from django.http import HttpResponse
from django.shortcuts import render

from photoapp.accounts.access import Request
from photoapp.albums.searching import understand
from photoapp.base.errors import Refusal
from photoapp.browse import collections
from photoapp.browse.suggestions import suggest
from photoapp.browse.views.grids import show_grid
from photoapp.library.access import visible_photos
from photoapp.search.indexing import is_indexing
from photoapp.search.parsing import LONGEST_SEARCH, Search


def search(request: Request) -> HttpResponse:
    text, problem = request.GET.get("q", "").strip(), ""
    try:
        understood = understand(text, request.user)
    except Refusal as refusal:
        understood, problem = Search([]), str(refusal)
    return show_grid(
        request,
        "browse/search.html",
        collections.of_search(text, understood, request.user),
        search=understood,
        asked=text,
        typed=understood.typed if "person:" in text else text,
        problem=problem,
        indexing=partial(is_indexing, visible_photos(request.user)),
    )


def suggestions(request: Request) -> HttpResponse:
    typed = request.GET.get("q", "")[:LONGEST_SEARCH]
    context = {"suggestions": suggest(typed, request.user)}
    return render(request, "browse/_suggestions.html", context)
