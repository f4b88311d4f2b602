"""One person through the years, and two at the same age."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from photoapp.accounts.access import Request, editor_action
from photoapp.albums import growing_up
from photoapp.browse.collections import find_person
from photoapp.library.undoing import recalled, remember
from photoapp.people.ages import birth_of
from photoapp.people.models import Person
from photoapp.people.private_people import fill_in, ranked_for
from photoapp.people.views.people import PEOPLE_A_PAGE
from photoapp.web.forms import ids_among
from photoapp.web.responses import leave, reply
from photoapp.web.tags import counted

PHOTOS_AT_ONCE = 5000
"""The best of more photos than this are fetched once the page is on the screen."""


def years(request: Request, person_id: int) -> HttpResponse:
    person = _find(request, person_id)
    waits = _must_wait(request, person)
    faces = [] if waits else growing_up.best_of_each_year(person, request.user)
    context = {
        "person": person,
        "people": [person],
        "waits": waits,
        "faces": faces,
        "has_suggestions": not all(face.confirmed for face in faces),
    }
    return render(request, "browse/growing_up.html", context)


@editor_action
def make_album(request: Request, person_id: int) -> HttpResponse:
    person, sent = _find(request, person_id), request.POST
    kept = [pk for pk in ids_among(sent.getlist("faces")) if str(pk) not in sent.getlist("odd")]
    album, decision = growing_up.make_album(person, kept, request.user, sent)
    text = f"Made an album of {counted(len(kept), 'photo')}." + f" {decision}." * bool(decision)
    undoing = remember(
        request.user,
        "undo_album_of_years",
        person=person.pk,
        album=album.pk,
        decision=decision and decision.pk,
    )
    return reply(request, text, undo=undoing, to=reverse("album", args=[album.pk]))


@editor_action
def undo_album(request: Request, token: str) -> HttpResponse:
    with recalled(request.user, request.path) as made:
        growing_up.take_back(made["album"], made["decision"], request.user)
    return leave(
        request, "Undid making that album.", to=reverse("growing_up", args=[made["person"]])
    )


def choose_relative(request: Request, person_id: int) -> HttpResponse:
    person = _find(request, person_id)
    others = ranked_for(request.user).named().with_portraits().filter(hidden=False)
    page = Paginator(others.exclude(pk=person.pk), PEOPLE_A_PAGE).get_page(request.GET.get("page"))
    fill_in(page, request.user)
    return render(request, "browse/choose_relative.html", {"person": person, "page": page})


def same_age(request: Request, person_id: int, other_id: int) -> HttpResponse:
    person, other = _find(request, person_id), _find(request, other_id)
    waits = _must_wait(request, person, other)
    context = {
        "person": person,
        "other": other,
        "people": [person, other],
        "waits": waits,
        "knows_births": birth_of(person) and birth_of(other),
        "ages": [] if waits else growing_up.at_the_same_ages(person, other, request.user),
    }
    return render(request, "browse/same_age.html", context)


def _find(request: Request, person_id: int) -> Person:
    person = find_person(person_id, request.user)
    if not person.name:
        raise Person.DoesNotExist("Only someone with a name has a birth date.")
    fill_in([person], request.user)
    return person


def _must_wait(request: Request, *people: Person) -> bool:
    return not request.htmx and sum(person.size for person in people) > PHOTOS_AT_ONCE
