from collections import defaultdict

from django.core.paginator import Paginator
from django.db.models import F, Window
from django.db.models.functions import RowNumber
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from photoapp.accounts.access import Request, editors_only
from photoapp.library.access import visible_to
from photoapp.people import ledger
from photoapp.people.access import visible_decisions
from photoapp.people.models import Constraint
from photoapp.web.responses import go_back, notify

PAGE_SIZE = 40
FACES_SHOWN = 4


@editors_only
def history(request: Request) -> HttpResponse:
    page = Paginator(visible_decisions(request.user), PAGE_SIZE).get_page(request.GET.get("page"))
    first_few = (
        Constraint.objects.filter(
            visible_to(request.user, "face__photo__"), decision__in=list(page)
        )
        .annotate(place=Window(RowNumber(), partition_by=F("decision"), order_by="pk"))
        .filter(place__lte=FACES_SHOWN)
        .select_related("face__photo")
    )
    faces = defaultdict(list)
    for constraint in first_few:
        faces[constraint.decision_id].append(constraint.face)
    entries = [(decision, faces[decision.pk]) for decision in page]
    return render(request, "people/history.html", {"page": page, "entries": entries})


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
