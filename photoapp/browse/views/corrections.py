from collections.abc import Callable

from django.forms import Form
from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from photoapp.accounts.access import Request, editors_only
from photoapp.browse import corrections
from photoapp.browse.forms import CaptionForm, DateForm, TurnForm
from photoapp.library.models import Correction
from photoapp.web.forms import cleaned, ids_among
from photoapp.web.responses import go_back, notify, refusals_as_messages

KINDS: dict[str, tuple[type[Form], Callable[..., Correction]]] = {
    "date": (DateForm, corrections.set_date),
    "caption": (CaptionForm, corrections.set_caption),
    "rotate": (TurnForm, corrections.rotate),
}


@require_POST
@editors_only
@refusals_as_messages
def correct(request: Request, kind: str) -> HttpResponse:
    form, make = KINDS[kind]
    photo_ids = ids_among(request.POST.getlist("photos"))
    made = make(request.user, photo_ids, **cleaned(form(request.POST)))
    notify(request, f"{made}.", undo=reverse("undo_correction", args=[made.pk]))
    return go_back(request)


@require_POST
@editors_only
def undo(request: Request, correction_id: int) -> HttpResponse:
    correction = Correction.objects.get(pk=correction_id, member=request.user)
    corrections.undo(correction)
    notify(request, f"Undone: {correction}.")
    return go_back(request)
