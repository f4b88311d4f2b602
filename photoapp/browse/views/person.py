from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render

from photoapp.accounts.access import Request
from photoapp.browse import collections
from photoapp.browse.suggestions import search_address
from photoapp.browse.views.grids import show_grid
from photoapp.people.access import visible_faces
from photoapp.people.models import Face, Person

COMPANIONS = 8


def person(request: Request, person_id: int) -> HttpResponse:
    shown = collections.find_person(person_id, request.user)
    if shown.pk != person_id:
        return redirect("person", shown.pk)
    collection = collections.of_person(shown, request.user)
    return show_grid(request, "browse/person.html", collection, person=shown)


def companions(request: Request, person_id: int) -> HttpResponse:
    """Whom they are most often photographed with."""
    shown = collections.find_person(person_id, request.user)
    theirs = visible_faces(request.user).filter(person=shown).values("photo")
    beside = Face.objects.filter(photo__in=theirs).exclude(person=shown).values_list("person")
    together = dict(beside.annotate(Count("photo", distinct=True)))
    named = Person.objects.named().filter(hidden=False).with_portraits()
    others = sorted((p for p in named if p.pk in together), key=lambda p: -together[p.pk])
    rows = [
        (other, together[other.pk], search_address(f"person:{shown.pk} person:{other.pk}"))
        for other in others[:COMPANIONS]
    ]
    return render(request, "browse/_companions.html", {"companions": rows})
