from django.http import HttpResponse
from django.shortcuts import render
from django_htmx.http import trigger_client_event

from photoapp.accounts.access import Request
from photoapp.jobs.models import Job, State


def activity(request: Request) -> HttpResponse:
    """The strip that shows what is running. Pages poll it, and hear from it of new photos."""
    job = Job.objects.filter(state=State.RUNNING).exclude(stage="").order_by("pk").first()
    latest = Job.objects.filter(state=State.DONE).last()
    signature = f"{latest.pk if latest else 0}.{job.pk if job else 0}.{job.done if job else 0}"
    response = render(request, "jobs/_activity.html", {"job": job, "signature": signature})
    if request.GET.get("since", signature) != signature:
        trigger_client_event(response, "library-changed")
    return response
