from datetime import timedelta

import pytest
from django.utils import timezone

from photoapp.base.errors import Refusal
from photoapp.jobs import claims, presence, queue
from photoapp.jobs.models import Job, State
from tests.making import dead_process

pytestmark = pytest.mark.usefixtures("library")


def test_a_repeated_message_claims_nothing():
    job = queue.enqueue("scan", folder_id=1)

    assert queue.enqueue("scan", folder_id=1) == job
    assert queue.claim(job.pk) == job
    assert queue.claim(job.pk) is None


def test_jobs_of_one_kind_take_turns():
    first, second = queue.enqueue("scan", folder_id=1), queue.enqueue("scan", folder_id=2)
    queue.claim(first.pk)

    assert queue.claim(second.pk) is None
    queue.finish(first, State.DONE)
    assert queue.claim(second.pk) == second


def test_a_refusal_is_recorded():
    def work(progress):
        raise Refusal("No room.")

    queue.perform(queue.claim(queue.enqueue("scan").pk), work)

    assert Job.objects.values_list("state", "error").get() == ("failed", "No room.")


def test_cancelling_stops_the_work_at_its_next_report():
    job, stages = queue.claim(queue.enqueue("scan").pk), []

    def work(progress):
        for stage in ("first", "second"):
            progress(stage, 0, 1)
            stages.append(stage)
            queue.finish(job, State.CANCELLED)

    queue.perform(job, work)

    assert (stages, Job.objects.get().state) == (["first"], "cancelled")


@pytest.mark.parametrize(
    ("attempts", "blame", "state"), [(1, True, "done"), (3, True, "failed"), (3, False, "done")]
)
def test_the_job_of_a_dead_process(attempts, blame, state):
    Job.objects.create(kind="scan", state="running", worker=dead_process(), attempts=attempts)

    claims.requeue_abandoned(blame=blame)
    assert Job.objects.get().state == "queued"
    queue.perform(queue.claim(Job.objects.get().pk), lambda progress: None)

    assert Job.objects.get().state == state


def test_a_living_process_keeps_its_job():
    Job.objects.create(kind="scan", state="running", worker=presence.identity())

    claims.requeue_abandoned(blame=True)

    assert Job.objects.get().state == "running"


def test_pages_show_progress_and_time_left(as_viewer):
    started = timezone.now() - timedelta(minutes=1)
    Job.objects.create(
        kind="import",
        state="running",
        stage="Importing",
        done=500,
        total=2000,
        stage_started=started,
    )

    response = as_viewer.get("/activity/?since=0")

    assert "Importing: 500 of 2,000" in response.text
    assert "about 3 minutes left" in response.text
    assert "library-changed" in response["HX-Trigger"]


@pytest.mark.parametrize(("seconds", "is_told"), [(0, True), (60, False)])
def test_a_page_hears_of_work_that_ended_while_it_loaded(as_viewer, seconds, is_told):
    ended = timezone.now() - timedelta(seconds=seconds)
    Job.objects.create(kind="import", state="done", finished=ended)

    assert as_viewer.get("/activity/").has_header("HX-Trigger") == is_told


def test_old_jobs_are_pruned_but_for_the_last_of_each_kind():
    long_ago = timezone.now() - 2 * queue.MEMORY
    for kind in ("scan", "scan", "group", "group"):
        Job.objects.create(kind=kind, state="done", finished=long_ago)
    Job.objects.create(kind="scan", state="done", finished=timezone.now())
    queue.enqueue("scan")

    queue.prune()

    assert list(Job.objects.order_by("pk").values_list("kind", "state")) == [
        ("group", "done"),
        ("scan", "done"),
        ("scan", "queued"),
    ]
