from django.core.paginator import Paginator
from django.db.models import Case, Q, When
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from photoapp.accounts.access import Request, editors_only
from photoapp.base.text import fold, tidy
from photoapp.people.access import family_faces, visible_people
from photoapp.people.models import Person

PEOPLE_A_PAGE = 120
FACES_A_PAGE = 120
SUGGESTIONS = 6


def people(request: Request, set_aside: bool = False) -> HttpResponse:
    is_set_aside = Q(hidden=True) | Q(ignored=True)
    present = Person.objects.with_portraits().filter(size__gt=0)
    listed = present.filter(is_set_aside if set_aside else ~is_set_aside)
    named_first = listed.order_by(Case(When(name="", then=1), default=0), "-size", "pk")
    page = Paginator(named_first, PEOPLE_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "named": [person for person in page if person.name],
        "unnamed": [person for person in page if not person.name],
        "set_aside": set_aside,
    }
    return render(request, "people/people.html", context)


def faces(request: Request, person_id: int) -> HttpResponse:
    person = get_object_or_404(visible_people(request.user).with_portraits(), pk=person_id)
    if person.merged_into_id:
        return redirect("person_faces", person.merged_into_id)
    theirs = family_faces().filter(person=person)
    if confirmed_only := "confirmed" in request.GET:
        theirs = theirs.filter(confirmed=True)
    ordered = theirs.order_by("confirmed", "-photo__taken", "-pk")
    page = Paginator(ordered, FACES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "person": person,
        "page": page,
        "confirmed_only": confirmed_only,
        "suggested": [face for face in page if not face.confirmed],
        "confirmed": [face for face in page if face.confirmed],
    }
    return render(request, "people/faces.html", context)


@editors_only
def ungrouped(request: Request) -> HttpResponse:
    loose = family_faces().filter(person=None, dismissed=False).order_by("-quality", "pk")
    page = Paginator(loose, FACES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "people/ungrouped.html", {"page": page})


@editors_only
def suggest_names(request: Request) -> HttpResponse:
    typed = tidy(request.GET.get("q", "").replace("\0", ""))[:200]
    key = fold(typed)
    matches = visible_people(request.user).with_portraits().named()
    for word in key.split():
        starts = (Q(name_key__contains=f"{before}{word}") for before in " -'(")
        matches = matches.filter(Q(Q(name_key__startswith=word), *starts, _connector=Q.OR))
    exact_first = matches.order_by(Case(When(name_key=key, then=0), default=1), "-size")
    context = {"people": exact_first[:SUGGESTIONS], "typed": typed}
    return render(request, "people/_name_options.html", context)
