"""Ticking "Only for me" after the files were chosen."""

from itertools import count

import pytest
from playwright.sync_api import expect

from benchmarks.harness.product import ADMIN, PASSWORD, Kindred
from tests.browser.inspecting import inspect
from tests.uploads.sending import picture

PIECES, WITHHOLD = "**/upload/piece/", "**/upload/withhold/"
ALL_PRIVATE = "Everything you chose is only for you."
seeds = count()


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Kindred(tmp_path_factory.mktemp("late") / "home").serve() as running:
        with browser.new_page() as page:
            running.set_up(page)
        yield running


@pytest.fixture(autouse=True)
def on_the_upload_page(page, server):
    page.goto(f"{server.url}/upload/")
    page.get_by_label("Name").fill(ADMIN)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url("**/upload/")


def new_files(name, number):
    return [
        {"name": f"{name}{n}.bmp", "mimeType": "image/bmp", "buffer": picture(next(seeds))}
        for n in range(number)
    ]


def choose(page, files, until):
    page.get_by_label("Choose photos and videos").set_input_files(files)
    expect(page.get_by_role("heading", name=until, exact=True)).to_be_visible(timeout=30_000)


def places(server, name):
    uploads = server.log.parent / "home/uploads"
    return sorted(path.relative_to(uploads).parts[0] for path in uploads.rglob(f"{name}*.bmp"))


def test_sent_flying_and_waiting_files_all_end_up_private(page, server):
    held = []
    page.route(PIECES, lambda route: held.append(route))
    choose(page, new_files("five", 5), "5 to go")
    held.pop().continue_()
    expect(page.get_by_role("heading", name="4 to go, 1 saved")).to_be_visible()

    page.get_by_role("checkbox", name="Only for me").check()
    expect(page.get_by_role("alert")).to_contain_text("Making everything you chose private")
    page.get_by_role("checkbox", name="Only for me").uncheck()
    page.unroute(PIECES)  # Which lets those go that were held.

    expect(page.get_by_text("Saved, for you only")).to_have_count(5, timeout=30_000)
    expect(page.get_by_role("alert")).to_contain_text("What you chose as private stays so")
    expect(page.locator(".tile", has_text="Private")).to_have_count(5, timeout=60_000)
    choose(page, new_files("five-more", 1), "6 saved")
    assert places(server, "five") == ["family"] + ["private"] * 5


def test_a_duplicate_stays_the_familys_and_a_lost_answer_makes_none(page, server):
    choose(page, old := new_files("old", 1), "1 saved")
    page.reload()
    choose(page, old, "1 already there")
    page.route(PIECES, lambda route: (route.fetch(), route.abort("connectionreset")), times=1)
    choose(page, new_files("lost", 1), "2 already there")

    page.get_by_role("checkbox", name="Only for me").check()

    expect(page.get_by_role("alert")).to_contain_text("the family already had stay")
    assert (places(server, "old"), places(server, "lost")) == (["family"], ["private"])


def test_a_failure_to_hide_is_said_and_can_be_mended(page, server):
    page.set_viewport_size({"width": 375, "height": 800})
    choose(page, new_files("stuck", 2), "2 saved")
    page.route(WITHHOLD, lambda route: route.abort("connectionreset"), times=1)

    page.get_by_role("checkbox", name="Only for me").check()
    expect(page.get_by_role("alert")).to_contain_text("2 files could not be made private")
    inspect(page)

    page.get_by_role("button", name="Make private").click()
    expect(page.get_by_role("alert")).to_have_text(ALL_PRIVATE)
    assert places(server, "stuck") == ["private"] * 2
