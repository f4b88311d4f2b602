"""What the form for date and caption, and the buttons that rotate, post to."""

from django.http import HttpResponse
from django.urls import reverse

from photoapp.accounts.access import Request, editor_action
from photoapp.browse import corrections
from photoapp.browse.forms import CorrectionForm, TurnForm
from photoapp.library.models import Correction
from photoapp.web.forms import cleaned, selected_photos
from photoapp.web.responses import reply


@editor_action
def correct(request: Request) -> HttpResponse:
    form = CorrectionForm(request.POST)
    cleaned(form)
    photo_ids = selected_photos(request.POST.getlist("photos"))
    made = corrections.describe(request.user, photo_ids, form.new_date(), form.new_caption())
    return _report(request, made)


@editor_action
def date_by_faces(request: Request) -> HttpResponse:
    photo_ids = selected_photos(request.POST.getlist("photos"))
    return _report(request, corrections.date_by_faces(request.user, photo_ids))


@editor_action
def rotate(request: Request) -> HttpResponse:
    photo_ids = selected_photos(request.POST.getlist("photos"))
    quarters = cleaned(TurnForm(request.POST))["quarters"]
    return _report(request, corrections.rotate(request.user, photo_ids, quarters))


@editor_action
def undo(request: Request, correction_id: int) -> HttpResponse:
    correction = Correction.objects.get(pk=correction_id, member=request.user)
    rest = "" if corrections.undo(correction) else " What has been changed again since stays."
    return reply(request, f"Undone: {correction}.{rest}")


def _report(request: Request, made: Correction) -> HttpResponse:
    return reply(request, f"{made}.", undo=reverse("undo_correction", args=[made.pk]))
