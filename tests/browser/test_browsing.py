"""Everyday journeys, with a mouse on a wide screen and with a finger on a phone in the dark."""

import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from benchmarks.harness.product import ROOT, Kindred
from tests.browser.inspecting import inspect

expect.set_options(timeout=15_000)
# A lazy picture that is not displayed is never fetched, and a thousand would take a while.
NO_FILLER_PICTURES = """const sheet = new CSSStyleSheet();
    sheet.replaceSync(".tile img[alt^=old-] { display: none }");
    document.adoptedStyleSheets = [sheet];"""
FIRST_IN_VIEW = """() => [...document.querySelectorAll(".tile")]
    .find((tile) => tile.getBoundingClientRect().bottom > 110)"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("browsing")
    kindred = Kindred(folder / "home", PYTHONPATH=str(ROOT))
    kindred.run("shell", "-c", "from tests.browser.long_timeline import prepare; prepare()")
    with kindred.serve() as server, browser.new_context() as context:
        server.set_up(context.new_page())
        cookies = context.cookies()
        context.pages[0].close()
        yield server.url, cookies


class Visitor:
    def __init__(self, page, url, on_phone):
        self.page, self.url, self.on_phone = page, url, on_phone
        self.chromium = page.context.new_cdp_session(page)
        if on_phone:
            page.set_viewport_size({"width": 375, "height": 700})
            page.emulate_media(color_scheme="dark")
            self.chromium.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def open(self, address):
        self.page.goto(self.url + address)
        return self.page

    def touch(self, phase, *points):
        touches = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(points)]
        self.chromium.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": touches})

    def select(self, first, last):
        """A range of tiles: by Shift, or by two long presses."""
        for count, index in {1: first, last - first + 1: last}.items():
            tile = self.page.locator(".tile").nth(index)
            if self.on_phone:
                tile.evaluate("(tile) => tile.scrollIntoView({block: 'center'})")
                box = tile.bounding_box()
                self.touch("touchStart", (box["x"] + box["width"] / 2, box["y"] + 50))
            else:
                tile.click(modifiers=["Shift"])
            expect(self.page.locator("#selection output")).to_have_text(str(count))
            if self.on_phone:
                self.touch("touchEnd")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def choose(self, item, menu="More actions"):
        self.page.get_by_label(menu).click()
        self.page.locator(".menu[open]").get_by_text(item, exact=True).click()

    def sees(self, *days):
        ticks = self.page.locator(".tile .tick")
        expect(ticks).to_have_count(len(days))
        for index, day in enumerate(days):
            expect(ticks.nth(index)).to_have_attribute("aria-label", re.compile(rf"0{day}\.jpg"))


@pytest.fixture(params=["wide", "phone"])
def visitor(page, site, request):
    url, cookies = site
    page.context.add_cookies(cookies)
    return Visitor(page, url, request.param == "phone")


def test_scroll_through_the_years_and_come_back(visitor):
    visitor.page.add_init_script(NO_FILLER_PICTURES)
    page = visitor.open("/")
    expect(page.locator("#summary")).to_contain_text("1,016 photos")

    met, largest, jump = page.evaluate((ROOT / "tests/browser/scroll.js").read_text())
    assert met == 1016
    assert largest < 800
    assert jump <= 1

    page.get_by_role("slider").press("End")
    expect(page.get_by_role("heading", name="1 Jun 2000")).to_be_in_viewport()
    strip = page.locator(".scrubber").bounding_box()
    page.get_by_role("slider").hover(force=True)
    page.mouse.down()
    page.mouse.move(strip["x"] + 40, strip["y"] + strip["height"] / 2)
    year = page.get_by_role("slider").get_attribute("aria-valuetext")[-4:]
    page.mouse.up()
    assert 2005 < int(year) < 2015
    expect(page.get_by_role("heading", name=f"1 Jun {year}")).to_be_in_viewport()

    page.mouse.wheel(0, 500)
    page.wait_for_url(lambda url: f"at={year}" in url and "004400" not in url)
    place = page.evaluate(f"({FIRST_IN_VIEW})().dataset.place")
    tile = page.locator(f"[data-place='{place}']")
    page.reload()
    expect(tile).to_be_in_viewport()
    tile.click()
    page.get_by_role("link", name="Next photo").click()
    page.go_back()
    expect(tile).to_be_in_viewport()


def test_select_trash_and_restore(visitor):
    page = visitor.open("/")
    visitor.select(1, 3)
    inspect(page)
    visitor.choose("Archive")
    expect(page.locator("#toasts")).to_contain_text("Archived 3 photos")
    visitor.press("Undo")
    expect(page.locator("#toasts")).to_contain_text("Put 3 photos back")

    visitor.select(0, 1)
    visitor.press("Move to the trash")
    expect(page.locator("#toasts")).to_contain_text("Moved 2 photos")
    page.get_by_role("link", name="Albums").click()
    page.get_by_role("link", name="Trash").click()
    visitor.sees(6, 5)
    page.get_by_label("Select June 2020").check()
    visitor.press("Restore")
    expect(page.get_by_role("heading", name="The trash is empty")).to_be_visible()
    inspect(page)


def test_make_arrange_and_download_an_album(visitor):
    page, title = visitor.open("/search/?q=2020"), f"<i>Zoë</i> {visitor.on_phone}"
    visitor.select(0, 2)
    visitor.press("Add to an album")
    page.get_by_label("Name of a new album").fill(title)
    inspect(page)
    page.keyboard.press("Enter")
    expect(page.locator("#toasts")).to_contain_text(f"Added 3 photos to {title}")

    page.get_by_role("link", name="Albums").click()
    inspect(page)
    page.get_by_role("link", name=title).click()
    visitor.sees(4, 5, 6)
    if visitor.on_phone:
        visitor.select(2, 2)
        visitor.choose("Move within the album")
        page.locator(".tile").first.click()
    else:
        page.locator(".tile").last.drag_to(page.locator(".tile").first)
    visitor.sees(6, 4, 5)

    visitor.choose("Edit the album", menu="More about this album")
    page.get_by_label("Description").fill("Three days")
    visitor.press("Save")
    expect(page.locator(".introduction")).to_have_text("Three days")
    inspect(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the album").click()
    names = ZipFile(download.value.path()).namelist()
    assert names == [f"zoe 2020-06-0{day}.jpg" for day in (6, 4, 5)]


def test_search_to_a_smart_album_and_a_person(visitor):
    page = visitor.open("/albums/favourites/")
    page.get_by_role("combobox", name="Search").fill("since 5 june 2020 ZOE")
    expect(page.get_by_role("option").first).to_contain_text("Zoë")
    inspect(page)
    page.get_by_role("option").first.click()
    visitor.sees(6, 5)
    visitor.press("Save as an album")
    visitor.press("Create")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Zoë")
    visitor.sees(6, 5)

    page.get_by_role("link", name="People").click()
    page.get_by_role("link", name="Zoë").click()
    expect(page.locator(".tile").first).to_contain_text("10 years")
    expect(page.locator(".companions")).not_to_be_empty()
    inspect(page)
    page.get_by_role("link", name="Growing up").click()
    expect(page.locator("#best .face")).to_contain_text("10 years")
    inspect(page)


def test_step_zoom_tag_and_watch_in_the_viewer(visitor):
    page = visitor.open("/search/?q=2020")
    page.clock.install()
    page.locator(".tile").nth(1).click()
    heading, stage = page.get_by_role("heading", level=1), page.locator(".stage")
    expect(heading).to_contain_text("5 Jun 2020")
    page.evaluate("window.stillHere = true")

    if visitor.on_phone:
        visitor.touch("touchStart", (280, 300))
        visitor.touch("touchMove", (100, 300))
        visitor.touch("touchEnd")
        expect(heading).to_contain_text("4 Jun 2020")
        visitor.touch("touchStart", (170, 300), (200, 300))
        visitor.touch("touchMove", (90, 300), (280, 300))
        visitor.touch("touchEnd")
    else:
        page.keyboard.press("ArrowRight")
        expect(heading).to_contain_text("4 Jun 2020")
        page.keyboard.press("+")
    expect(stage).to_have_class(re.compile("zoomed"))
    page.keyboard.press("0")

    visitor.press("Details")
    expect(page.locator("#details")).to_contain_text("zoe 2020-06-04.jpg")
    inspect(page)
    for pressed in ("true", "false"):
        visitor.press("Favourite")
        expect(page.locator("#favourite")).to_have_attribute("aria-pressed", pressed)
    page.locator(".face-box").click()
    expect(page.locator("#face-dialog")).to_contain_text("Zoë")
    page.keyboard.press("Escape")

    visitor.choose("Slideshow")
    page.clock.run_for(4000)
    expect(page.locator(".picture img")).to_have_attribute("alt", "zoe 2020-06-03.jpg")
    visitor.press("Stop the slideshow")
    assert page.evaluate("window.stillHere")
    page.reload()
    expect(heading).to_contain_text("3 Jun 2020")
    page.get_by_role("link", name="Back to the photos").click()
    expect(page.locator("[data-opens] a")).to_be_focused()
    visitor.sees(6, 5, 4, 3, 2, 1)


def test_trash_and_archive_in_the_viewer_then_go_back(visitor):
    page = visitor.open("/search/?q=2020")
    page.locator(".tile").nth(1).click()
    toasts = page.locator("#toasts")

    visitor.press("Move to the trash")
    expect(toasts).to_contain_text("Moved 1 photo")
    expect(page.get_by_role("heading", level=1)).to_contain_text("4 Jun 2020")
    expect(page.locator(".face-boxes")).to_have_css("opacity", "0" if visitor.on_phone else "1")
    visitor.press("Undo")
    expect(toasts).to_contain_text("Restored 1 photo")
    visitor.choose("Archive")
    expect(toasts).to_contain_text("Archived 1 photo")
    visitor.press("Undo")
    expect(toasts).to_contain_text("Put 1 photo back")

    page.go_back()
    visitor.sees(6, 5, 4, 3, 2, 1)


SECOND_REFRESH = """() => new Promise((resolve) => {
    let count = 0;
    document.addEventListener("htmx:beforeSend", () => ++count === 2 && resolve(true));
    setTimeout(resolve, 10_000, false);
    for (const _ of "ab") document.dispatchEvent(new Event("library-changed"));
})"""


def test_news_that_comes_during_a_refresh_is_not_lost(page, site):
    url, cookies = site
    page.context.add_cookies(cookies)
    page.route("**/activity/**", lambda route: route.fulfill(status=204))
    page.goto(f"{url}/people/", wait_until="networkidle")

    assert page.evaluate(SECOND_REFRESH)
