"""Selecting more than is loaded, correcting it, and coming back to a grid."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness.product import ROOT, Kindred
from benchmarks.harness.services import wait_until
from tests.browser.going_back import step, with_page_memory

expect.set_options(timeout=15_000)
IN_VIEW = """() => Object.fromEntries([...document.querySelectorAll(".tile")]
    .map((tile) => [tile.dataset.place, tile.getBoundingClientRect()])
    .filter(([, box]) => box.bottom > 110 && box.top < 600)
    .map(([place, box]) => [place, box.left + box.top]))"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    kindred = Kindred(tmp_path_factory.mktemp("selecting") / "home", PYTHONPATH=str(ROOT))
    prepared = kindred.run("shell", "-c", "from tests.browser.scans import prepare; prepare()")
    with kindred.serve() as server:
        kindred.url, kindred.session = server.url, prepared.stdout.split()[-1]
        yield kindred


def visit(page, site, address):
    page.context.add_cookies([{"name": "kindred_session", "value": site.session, "url": site.url}])
    page.goto(site.url + address)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def told(page, text):
    expect(page.locator("#toasts")).to_contain_text(text)


@pytest.mark.parametrize(("cache", "year"), [("HTTP", 2021), ("back/forward", 2022)])
def test_back_shows_the_grid_as_it_is_now(browser, site, cache, year):
    with browser.new_context() if cache == "HTTP" else with_page_memory(browser) as window:
        visit(page := window.new_page(), site, f"/search/?q={year}")
        expect(page.locator("#summary")).to_contain_text("4 photos")
        page.locator(".tile").first.click()
        press(page, "Move to the trash")
        told(page, "Moved 1 photo")

        showing = step(page, -1)
        wait_until(lambda: "3 photos" in showing(), 15)


def test_coming_back_and_acting_leave_every_tile_where_it_was(page, site):
    visit(page, site, "/")
    page.mouse.wheel(0, 2500)
    page.wait_for_url(lambda url: "at=" in url)
    before = page.evaluate(IN_VIEW)
    tile = page.locator(f"[data-place='{list(before)[8]}']")

    for _ in range(2):
        tile.click()
        page.wait_for_url("**/photos/*/")
        page.go_back()
        assert page.evaluate(IN_VIEW) == pytest.approx(before, abs=2)

    tile.click(modifiers=["Shift"])
    page.keyboard.press("f")
    told(page, "Added 1 photo")
    assert page.evaluate(IN_VIEW) == pytest.approx(before, abs=2)
