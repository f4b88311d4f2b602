"""The built-in models stand in until the better ones arrive, and then give way unasked."""

import pytest
from django.db.models import Value
from django.db.models.functions import Replace

from benchmarks.harness.product import Kindred
from benchmarks.harness.samples import reference
from benchmarks.harness.services import wait_until
from benchmarks.working import finish_stages
from photoapp.ingest.planning import plan, resume
from photoapp.jobs.models import Job, Task
from photoapp.people.face_models import follow_setting
from photoapp.people.models import Face, Recognition
from tests.hub import serving
from tests.making import copy_faces, import_folder

FACE_MODELS = "SELECT model, count(*) FROM people_face GROUP BY model"


@pytest.fixture
def hub():
    with serving(reference("models")) as hub:
        yield hub


@pytest.fixture
def online(hub, tmp_path):
    settings = {"HF_ENDPOINT": hub.url, "HF_HUB_OFFLINE": "0", "no_proxy": "127.0.0.1"}
    return Kindred(tmp_path / "home", KINDRED_MODELS="", **settings)


def test_a_server_switches_when_the_hub_returns(online, hub, tmp_path):
    hub.is_shut, hub.cut_after = True, 15_000_000

    with online.serve(copy_faces(tmp_path / "photos", people=[1])):
        wait_until(lambda: online.query(FACE_MODELS) == [("builtin", 6)])
        hub.is_shut = False
        wait_until(lambda: online.query(FACE_MODELS) == [("sface", 6)])


def test_the_next_scan_tries_again(online, hub, tmp_path):
    hub.is_shut = True
    assert "503" in online.run("scan", copy_faces(tmp_path / "photos", people=[1])).stderr

    hub.is_shut = False
    online.run("scan")

    assert online.query(FACE_MODELS) == [("sface", 6)]


@pytest.mark.parametrize("page", ["/people/", "/review/", "/admin/grouping/"])
def test_pages_say_that_the_grouping_is_provisional(as_admin, settings, page):
    settings.FACE_MODELS = ""
    follow_setting()
    assert "provisional" in as_admin.get(page).text

    Job.objects.all().delete()
    Recognition.objects.update(problem="HF_HUB_OFFLINE is set.")
    assert "Try again now" in as_admin.get(page).text
    as_admin.post("/people/models/retry/")
    assert Job.objects.get().kind == "models"


def test_choosing_the_built_in_models_outlasts_a_restart(as_admin, settings):
    settings.FACE_MODELS = ""
    follow_setting()

    as_admin.post("/admin/grouping/models/", {"models": "builtin"})

    assert follow_setting() is None
    assert "provisional" not in as_admin.get("/people/").text


def test_a_stand_in_leaves_alone_what_the_better_models_found(library, settings, tmp_path):
    import_folder(copy_faces(tmp_path / "photos", people=[1]))
    searches = Task.objects.filter(kind="faces")
    searches.update(basis=Replace("basis", Value("builtin"), Value("sface")))
    settings.FACE_MODELS = ""

    assert follow_setting()

    assert plan()
    assert [task.state for task in searches] == ["done"] * 6

    Face.objects.update(model="sface")
    searches.update(version=0)
    resume()  # As after an upgrade, which searches again.
    finish_stages("faces")
    assert set(Face.objects.values_list("model", flat=True)) == {"sface"}
