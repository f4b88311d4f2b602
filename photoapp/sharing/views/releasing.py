"""The sharer looks at the photos that are waiting, and lets them through."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from photoapp.accounts.access import Request, editor_action, editors_only
from photoapp.people.access import visible_faces, visible_people
from photoapp.people.models import Face, Person
from photoapp.people.moves import turn
from photoapp.sharing import waiting
from photoapp.sharing.access import draft_link
from photoapp.web.forms import ids_among
from photoapp.web.responses import reply

PAGE_SIZE = 120


@editors_only
def waiting_photos(request: Request, **subject: int) -> HttpResponse:
    draft = draft_link(request.user, **subject)
    page = Paginator(waiting.waiting_photos(draft), PAGE_SIZE).get_page(request.GET.get("page"))
    doubts = waiting.doubts_in(list(page), draft, request.user)
    return render(request, "sharing/waiting.html", {"draft": draft, "page": page, "doubts": doubts})


@editor_action
def release(request: Request) -> HttpResponse:
    """The form says whom each face was shown as, because suggestions may have moved since."""

    def faces(field: str) -> list[Face]:
        return list(visible_faces(request.user).filter(pk__in=ids_among(sent.getlist(field))))

    def people(field: str) -> list[Person]:
        return list(visible_people(request.user).filter(pk__in=ids_among(sent.getlist(field))))

    sent = request.POST
    with turn():
        suggested = {person: faces(f"is-{person.pk}") for person in people("people")}
        doubts = waiting.Doubts(suggested, faces("others"), people("left_out"))
        decision = waiting.release(request.user, doubts, faces("odd"))
    return reply(request, f"{decision}.", undo=reverse("undo", args=[decision.pk]))
