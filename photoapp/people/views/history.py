from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from photoapp.accounts.access import Request, editors_only
from photoapp.people import ledger
from photoapp.people.access import history_with_faces, visible_decisions
from photoapp.web.responses import go_back, notify

PAGE_SIZE = 40
FACES_SHOWN = 4


@editors_only
def history(request: Request) -> HttpResponse:
    decisions = history_with_faces(request.user, FACES_SHOWN)
    page = Paginator(decisions, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "people/history.html", {"page": page})


@require_POST
@editors_only
def undo(request: Request, decision_id: int) -> HttpResponse:
    decision = get_object_or_404(visible_decisions(request.user), pk=decision_id)
    ledger.undo(decision, request.user)
    notify(request, f"Undone: {decision}.")
    return go_back(request)


@require_POST
@editors_only
def redo(request: Request, decision_id: int) -> HttpResponse:
    decision = get_object_or_404(visible_decisions(request.user), pk=decision_id)
    ledger.redo(decision)
    notify(request, f"{decision}.", undo=reverse("undo", args=[decision.pk]))
    return go_back(request)
