from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from photoapp.accounts.access import Request, editor_action, editors_only
from photoapp.people import ledger
from photoapp.people.access import history_with_faces, visible_decisions
from photoapp.web.responses import reply

PAGE_SIZE = 40
FACES_SHOWN = 4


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
