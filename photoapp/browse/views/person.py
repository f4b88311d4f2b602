from django.http import HttpResponse
from django.shortcuts import redirect, render

from photoapp.accounts.access import Request
from photoapp.browse import collections
from photoapp.browse.details import companions_of
from photoapp.browse.suggestions import search_address
from photoapp.browse.views.grids import show_grid

COMPANIONS = 8


def person(request: Request, person_id: int) -> HttpResponse:
    shown = collections.find_person(person_id, request.user)
    if shown.pk != person_id:
        return redirect("person", shown.pk)
    collection = collections.of_person(shown, request.user)
    return show_grid(request, "browse/person.html", collection, person=shown)


def companions(request: Request, person_id: int) -> HttpResponse:
    shown = collections.find_person(person_id, request.user)
    rows = [
        (other, together, search_address(f"person:{shown.pk} person:{other.pk}"))
        for other, together in companions_of(shown, request.user)[:COMPANIONS]
    ]
    return render(request, "browse/_companions.html", {"companions": rows})
