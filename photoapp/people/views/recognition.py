"""The admin's page: reclustering, and the choice of face models."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from clustering.faces.recognisers import RECOGNISERS
from photoapp.accounts.access import Request, admins_only, editors_only
from photoapp.base.errors import Refusal
from photoapp.jobs.models import Job
from photoapp.jobs.queue import enqueue
from photoapp.library.models import Photo
from photoapp.people.face_models import FACES_STAGE, MODELS_JOB, choose, unsearched
from photoapp.people.forms import ReclusteringForm
from photoapp.people.grouping import runs
from photoapp.people.grouping.preview import summarise
from photoapp.people.models import Reclustering, Recognition
from photoapp.web.responses import go_back, notify, refusals_as_messages

RUNS_LISTED = 20
STEPS = {
    "cancel": runs.cancel,
    "apply": runs.apply,
    "discard": runs.discard,
    "roll-back": runs.roll_back,
}


@admins_only
def recognition(request: Request) -> HttpResponse:
    form = ReclusteringForm(request.POST or None)
    if form.is_valid():
        try:
            return redirect(runs.request_run(member=request.user, **form.cleaned_data))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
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
    run = get_object_or_404(Reclustering, pk=run_id)
    context = {
        "run": run,
        "changes": summarise(run),
        "can_roll_back": run.state == Reclustering.State.APPLIED and runs.can_roll_back(run),
    }
    return render(request, "people/reclustering.html", context)


@require_POST
@admins_only
def step(request: Request, run_id: int, name: str) -> HttpResponse:
    run = get_object_or_404(Reclustering, pk=run_id)
    if name not in STEPS:
        raise Http404
    try:
        STEPS[name](run)
    except Refusal as refusal:
        notify(request, str(refusal))
    return redirect(run)


@require_POST
@admins_only
@refusals_as_messages
def change_models(request: Request) -> HttpResponse:
    if (name := request.POST.get("models")) in RECOGNISERS:
        choose(name)
    return redirect("recognition")


@require_POST
@editors_only
def retry_download(request: Request) -> HttpResponse:
    enqueue(MODELS_JOB)
    notify(request, "Trying the download again.")
    return go_back(request)
