"""A stage is one file and one line. This one is added as docs/architecture.md says."""

from dataclasses import replace

import pytest
from django.db import connection

from benchmarks.working import finish_stages
from photoapp.base.errors import Refusal
from photoapp.ingest import planning
from photoapp.jobs import tasks
from photoapp.jobs.models import Priority
from photoapp.jobs.schedule import Need, Stage, Steps
from photoapp.library.models import Photo
from photoapp.maintenance import schedule
from photoapp.people.changes import photos_changed
from tests.making import make_photo


def needs(photos):
    return (Need(photo.pk, photo.version, -photo.pk) for photo in photos.filter(trashed=None))


@pytest.fixture
def release(library, monkeypatch):
    """Starts a Kindred with one more stage, and returns the names of the photos that it stores."""
    known = list(schedule.SCHEDULE)

    def start(version=1, **steps):
        stored = []
        usual = Steps(
            "Counting",
            Photo.objects.all(),
            prepare=lambda photo, shift: photo.name,
            store=lambda results: stored.extend(results.values()),
            needs=needs,
        )
        stage = Stage("count", replace(usual, **steps), version=version, priority=Priority.URGENT)
        monkeypatch.setattr(schedule, "SCHEDULE", [*known, stage])
        monkeypatch.setattr(planning, "_fingerprint", lambda: repr((version, steps)))
        planning.resume()
        finish_stages("count")
        return stored

    return start


def test_a_new_stage_reaches_old_photos_and_then_each_change_once(release):
    first, _ = make_photo(name="a"), make_photo(name="b")
    planning.plan()
    stored = release()
    assert stored == ["b", "a"]

    photos_changed([first.pk])
    finish_stages("count")
    make_photo(name="c")
    Photo.objects.filter(pk=first.pk).update(turns=1)
    photos_changed([first.pk])
    finish_stages("count")

    assert stored == ["b", "a", "c", "a"]


def test_only_a_new_version_does_it_all_again(release):
    make_photo(name="a")

    assert [release(), release(), release(batch=2), release(version=2)] == [["a"], [], [], ["a"]]


@pytest.mark.parametrize("step", ["prepare", "store"])
def test_one_failure_spares_its_batch_and_is_tried_again_after_an_upgrade(release, step):
    def prepare(photo, shift):
        if photo.name == "bad":
            raise Refusal("No.")

    def store(results):
        Photo.objects.filter(pk__in=[photo.pk for photo in results]).update(rating=5)
        for photo in results:
            prepare(photo, None)

    for name in ("a", "bad", "c"):
        make_photo(name=name)
    release(batch=3, **{step: {"prepare": prepare, "store": store}[step]})

    assert [task.state for task in tasks.of("count").order_by("subject")] == [
        "done",
        "failed",
        "done",
    ]
    assert Photo.objects.get(name="bad").rating is None
    assert release() == ["bad"]


def test_a_change_in_mid_work_drops_the_result(release):
    photo = make_photo()

    def prepare(as_read, shift):
        if not as_read.turns:
            Photo.objects.filter(pk=photo.pk).update(turns=1, changed=True)
            planning.plan()
        return as_read.turns

    assert release(prepare=prepare) == [1]


def test_an_idle_server_asks_only_indexes(library):
    if connection.vendor == "postgresql":  # Which reads an empty table whole, unless told not to.
        connection.cursor().execute("SET LOCAL enable_seqscan = off")

    assert "changed_photos" in Photo.objects.filter(changed=True).order_by("-pk")[:9].explain()
    assert "next_up" in tasks.Task.objects.unfinished().explain()
