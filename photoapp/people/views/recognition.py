"""The admin's page: reclustering, and the choice of face models."""

from collections.abc import Callable

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from clustering.faces.recognisers import RECOGNISERS
from photoapp.accounts.access import Request, admin_action, admins_only, editor_action
from photoapp.base.errors import Refusal
from photoapp.jobs.models import Job
from photoapp.jobs.queue import enqueue
from photoapp.library.models import Photo
from photoapp.people.face_models import FACES_STAGE, MODELS_JOB, choose, unsearched
from photoapp.people.forms import ReclusteringForm
from photoapp.people.grouping import runs
from photoapp.people.grouping.preview import summarise
from photoapp.people.grouping.trial import Trial, verdict
from photoapp.people.models import Reclustering, Recognition
from photoapp.web.forms import refusals_shown_in
from photoapp.web.responses import refuse, reply
from photoapp.web.tags import counted

RUNS_LISTED = 20
STEPS: dict[str, Callable[[Reclustering], runs.Outcome | None]] = {
    "cancel": runs.cancel,
    "apply": runs.apply,
    "discard": runs.discard,
    "roll-back": runs.roll_back,
}


@admins_only
def recognition(request: Request) -> HttpResponse:
    form = ReclusteringForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_in(form):
            return redirect(runs.request_run(member=request.user, **form.cleaned_data))
    stills = Photo.objects.filter(kind="photo", missing=False, private=False)
    past = Reclustering.objects.select_related("job", "member", "person").defer("moves")
    context = {
        "form": form,
        "runs": past.order_by("-pk")[:RUNS_LISTED],
        "recognition": Recognition.get(),
        "others": [each for each in RECOGNISERS.values() if each.name != Recognition.get().wanted],
        "download": Job.objects.unfinished().filter(kind=MODELS_JOB).first(),
        "photos_left": unsearched(stills, FACES_STAGE, Recognition.get().active).count(),
    }
    return render(request, "people/recognition.html", context)


@admins_only
def reclustering(request: Request, run_id: int) -> HttpResponse:
    run = Reclustering.objects.get(pk=run_id)
    context = {
        "run": run,
        "changes": summarise(run),
        "trial": Trial.of(run),
        "verdict": verdict(run),
        "can_roll_back": run.state == Reclustering.State.APPLIED and runs.can_roll_back(run),
    }
    return render(request, "people/reclustering.html", context)


@admin_action
def step(request: Request, run_id: int, name: str) -> HttpResponse:
    run = Reclustering.objects.get(pk=run_id)
    if name not in STEPS:
        raise Http404
    try:
        outcome = STEPS[name](run)
    except Refusal as refusal:
        return refuse(request, refusal, to=run.get_absolute_url())
    if not outcome:
        return redirect(run)
    held = f" Answers keep {counted(outcome.stayed, 'face')} in place." if outcome.stayed else ""
    return reply(
        request, f"Moved {counted(outcome.moved, 'face')}.{held}", to=run.get_absolute_url()
    )


@admin_action
def change_models(request: Request) -> HttpResponse:
    if (name := request.POST.get("models")) in RECOGNISERS:
        choose(name)
    return redirect("recognition")


@editor_action
def retry_download(request: Request) -> HttpResponse:
    enqueue(MODELS_JOB)
    return reply(request, "Trying the download again.")
