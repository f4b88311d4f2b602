from collections.abc import Callable

from django.forms import Form
from django.http import HttpResponse
from django.urls import reverse

from photoapp.accounts.access import Request, editor_action
from photoapp.browse import corrections
from photoapp.browse.forms import CaptionForm, DateForm, TurnForm
from photoapp.library.models import Correction
from photoapp.web.forms import cleaned, ids_among
from photoapp.web.responses import reply

KINDS: dict[str, tuple[type[Form], Callable[..., Correction]]] = {
    "date": (DateForm, corrections.set_date),
    "caption": (CaptionForm, corrections.set_caption),
    "rotate": (TurnForm, corrections.rotate),
}


@editor_action
def correct(request: Request, kind: str) -> HttpResponse:
    form, make = KINDS[kind]
    photo_ids = ids_among(request.POST.getlist("photos"))
    made = make(request.user, photo_ids, **cleaned(form(request.POST)))
    return reply(request, f"{made}.", undo=reverse("undo_correction", args=[made.pk]))


@editor_action
def undo(request: Request, correction_id: int) -> HttpResponse:
    correction = Correction.objects.get(pk=correction_id, member=request.user)
    corrections.undo(correction)
    return reply(request, f"Undone: {correction}.")
