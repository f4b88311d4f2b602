from django.http import HttpResponse
from django.shortcuts import render

from photoapp.accounts.access import Request, editors_only
from photoapp.people.access import family_faces
from photoapp.people.models import Person


@editors_only
def review(request: Request) -> HttpResponse:
    unnamed = Person.objects.filter(name="", ignored=False, hidden=False, size__gt=0)
    group = unnamed.order_by("-size").first()
    faces = family_faces().filter(person=group).order_by("-confirmed", "-quality")[:12]
    return render(request, "people/review.html", {"person": group, "faces": faces})
