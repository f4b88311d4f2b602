"""Giving an answer, and taking it back from the history."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django_htmx.http import replace_url

from photoapp.accounts.access import Request, editor_action, editors_only
from photoapp.people import ledger
from photoapp.people.access import history_with_faces, visible_decisions, visible_faces
from photoapp.people.answers import ACTIONS, Answer, give, ignore, name
from photoapp.people.doubles import SeenTwice
from photoapp.people.forms import AnswerForm
from photoapp.people.ledger import Contradiction
from photoapp.people.moves import turn
from photoapp.people.names import Namesakes
from photoapp.web.forms import cleaned
from photoapp.web.responses import go_back, previous_page, reply

PAGE_SIZE = 40
FACES_SHOWN = 4
DISPUTES_SHOWN = 12
FACES_OFFERED = 120


@editor_action
def answer(request: Request) -> HttpResponse:
    try:
        with turn():
            form = AnswerForm(request.POST, request.user)
            action, overrule = ACTIONS[cleaned(form)["action"]], "overrule" in request.POST
            decision = give(request.user, action, given := form.answer(), overrule=overrule)
    except Namesakes as namesakes:
        return _ask_back(request, "people/namesakes.html", people=namesakes.people)
    except SeenTwice as twice:
        return _ask_back(request, "people/twice.html", face=twice.face)
    except Contradiction as clash:
        decisions = visible_decisions(request.user).filter(pk__in=clash.decision_ids)
        return _ask_back(
            request,
            "people/contradiction.html",
            new_answer=clash.summary,
            decisions=decisions[:DISPUTES_SHOWN],
            more=max(len(clash.decision_ids) - DISPUTES_SHOWN, 0),
            faces=visible_faces(request.user).filter(pk__in=clash.face_ids)[:DISPUTES_SHOWN],
        )
    offer = _offer_of_the_rest(request, given) if action in (name, ignore) else ""
    return reply(request, f"{decision}.", undo=reverse("undo", args=[decision.pk]), to=offer)


def _offer_of_the_rest(request: Request, given: Answer) -> str:
    """Where to go after speaking of one face in an unnamed group, if the group has others."""
    if not (given.person and given.leaves_others):
        return ""
    if not visible_faces(request.user).filter(person=given.person).exists():
        return ""
    ids = [given.person.pk, given.faces[0].pk]
    return reverse("alike", args=ids, query={"next": previous_page(request)})


@editors_only
def alike(request: Request, group_id: int, face_id: int) -> HttpResponse:
    """Offers to say of an unnamed group what was just said of one face that it held."""
    faces = visible_faces(request.user)
    answered = faces.select_related("person").get(pk=face_id)
    rest = faces.filter(person=group_id, person__name="").order_by("-confirmed", "-quality", "pk")
    # History tells everyone how many faces were named, so no private one is counted with theirs.
    shown = list(rest.filter(photo__private=False)[:FACES_OFFERED] or rest[:FACES_OFFERED])
    if not (shown and answered.confirmed and answered.person_id != group_id):
        return go_back(request)
    context = {
        "answered": answered,
        "faces": shown,
        "unshown": rest.count() - len(shown),
        "back": previous_page(request),
    }
    return replace_url(render(request, "people/alike.html", context), False)


def _ask_back(request: Request, template: str, **context: object) -> HttpResponse:
    """A page that can send the same answer again, once the user has settled a doubt."""
    sent = [(field, value) for field, values in request.POST.lists() for value in values if value]
    page = render(request, template, {"sent": sent, "back": previous_page(request), **context})
    # The address stays that of the page that asked, because this one cannot be reloaded.
    return replace_url(page, False)


@editors_only
def history(request: Request) -> HttpResponse:
    decisions = history_with_faces(request.user, FACES_SHOWN)
    page = Paginator(decisions, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "people/history.html", {"page": page})


@editor_action
def undo(request: Request, decision_id: int) -> HttpResponse:
    decision = visible_decisions(request.user).get(pk=decision_id)
    ledger.undo(decision, request.user)
    return reply(request, f"Undone: {decision}.")


@editor_action
def redo(request: Request, decision_id: int) -> HttpResponse:
    decision = visible_decisions(request.user).get(pk=decision_id)
    ledger.redo(decision)
    return reply(request, f"{decision}.", undo=reverse("undo", args=[decision.pk]))
