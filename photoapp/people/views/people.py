from django.core.paginator import Paginator
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render

from photoapp.accounts.access import Request, editors_only
from photoapp.base.text import tidy
from photoapp.library.images import jpeg_response
from photoapp.people import portraits
from photoapp.people.access import family_faces, ungrouped_faces, visible_faces, visible_people
from photoapp.people.models.person import SET_ASIDE
from photoapp.people.names import completions
from photoapp.people.private_people import fill_in, ranked_for
from photoapp.people.review import has_naming_questions

PEOPLE_A_PAGE = 120
FACES_A_PAGE = 120
SUGGESTIONS = 6
TABS = ("suggested", "confirmed")


def people(request: Request, set_aside: bool = False) -> HttpResponse:
    listed = (
        ranked_for(request.user).with_portraits().filter(SET_ASIDE if set_aside else ~SET_ASIDE)
    )
    page = Paginator(listed, PEOPLE_A_PAGE).get_page(request.GET.get("page"))
    fill_in(page, request.user)
    context = {
        "page": page,
        "named": [person for person in page if person.name],
        "unnamed": [person for person in page if not person.name],
        "has_questions": not all(person.name for person in page) and has_naming_questions(),
        "set_aside": set_aside,
    }
    return render(request, "people/people.html", context)


def faces(request: Request, person_id: int) -> HttpResponse:
    person = visible_people(request.user).with_portraits().get(pk=person_id)
    if person.merged_into_id:
        return redirect("person_faces", person.merged_into_id)
    fill_in([person], request.user)
    counted = visible_faces(request.user) if person.is_private else family_faces()
    theirs = counted.filter(person=person)
    if show := next((tab for tab in TABS if tab == request.GET.get("show")), ""):
        theirs = theirs.filter(confirmed=show == "confirmed")
    ordered = theirs.order_by("confirmed", "-photo__taken", "-pk")
    page = Paginator(ordered, FACES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "person": person,
        "page": page,
        "show": show,
        "suggested": [face for face in page if not face.confirmed],
        "confirmed": [face for face in page if face.confirmed],
    }
    return render(request, "people/faces.html", context)


@editors_only
def ungrouped(request: Request) -> HttpResponse:
    page = Paginator(ungrouped_faces(), FACES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "people/ungrouped.html", {"page": page})


@editors_only
def suggest_names(request: Request, merging: int | None = None) -> HttpResponse:
    """Someone who is being merged can join neither themselves nor someone new."""
    typed = tidy(request.GET.get("q", "").replace("\0", ""))[:200]
    found = completions(request.user, typed)
    if merging is not None:
        found = found.exclude(pk=merging)
    found = found[:SUGGESTIONS]
    fill_in(found, request.user)
    context = {"people": found, "new": typed if merging is None else ""}
    return render(request, "people/_name_options.html", context)


def portrait(request: Request, face_id: int) -> FileResponse:
    face = visible_faces(request.user).get(pk=face_id)
    seconds = face.glimpses[0][0] if face.glimpses else None
    return jpeg_response(portraits.portrait(face.photo, face.box, seconds))


@editors_only
def face(request: Request, face_id: int) -> HttpResponse:
    """What can be said of one face, for the dialog that opens over its photo."""
    shown = visible_faces(request.user).get(pk=face_id)
    return render(request, "people/_face_dialog.html", {"face": shown, "person": shown.person})
