from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from photoapp.accounts.access import Request, editors_only
from photoapp.base.errors import Refusal
from photoapp.browse import corrections
from photoapp.browse.correction_forms import CaptionForm, DateForm, TurnForm, chosen_photos
from photoapp.library.models import Correction, Photo
from photoapp.web.responses import go_back, notify
from photoapp.web.tags import counted

Planner = Callable[[list[Photo], dict[str, Any]], corrections.Change]


@require_POST
@editors_only
def date(request: Request) -> HttpResponse:
    def plan(photos: list[Photo], typed: dict[str, Any]) -> corrections.Change:
        if typed["shift"]:
            return corrections.shifted(photos, typed["day"], typed["clock"])
        return corrections.to_day(typed["day"], typed["clock"])

    return _correct(request, DateForm, plan, "Changed the date of")


@require_POST
@editors_only
def caption(request: Request) -> HttpResponse:
    def plan(photos: list[Photo], typed: dict[str, Any]) -> corrections.Change:
        return corrections.captioned(typed["caption"])

    return _correct(request, CaptionForm, plan, "Changed the caption of")


@require_POST
@editors_only
def rotate(request: Request) -> HttpResponse:
    def plan(photos: list[Photo], typed: dict[str, Any]) -> corrections.Change:
        photos[:] = [photo for photo in photos if photo.kind == "photo"]
        if not photos:
            raise Refusal("Videos cannot be rotated.")
        return corrections.turned(typed["quarters"])

    return _correct(request, TurnForm, plan, "Rotated")


@require_POST
@editors_only
def undo(request: Request, correction_id: int) -> HttpResponse:
    correction = get_object_or_404(Correction, pk=correction_id, member=request.user)
    corrections.undo(correction)
    notify(request, f"Undone: {correction}.")
    return go_back(request)


def _correct(
    request: Request, form_class: type[forms.Form], plan: Planner, verb: str
) -> HttpResponse:
    form = form_class(request.POST)
    photos = chosen_photos(request.user, request.POST.getlist("photos"))
    try:
        if not form.is_valid():
            raise Refusal(" ".join(str(errors[0]) for errors in form.errors.values()))
        if not photos:
            raise Refusal("Select some photos first.")
        change = plan(photos, form.cleaned_data)
        summary = f"{verb} {counted(len(photos), 'photo')}"
        made = corrections.correct(request.user, photos, change, summary)
    except Refusal as refusal:
        notify(request, str(refusal))
    else:
        notify(request, f"{made}.", undo=reverse("undo_correction", args=[made.pk]))
    return go_back(request)
