"""Selecting more than is loaded, correcting it, and coming back to a grid."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness.services import wait_until
from tests.browser.going_back import step, with_page_memory
from tests.browser.pages_only import serving

expect.set_options(timeout=15_000)
IN_VIEW = """() => Object.fromEntries([...document.querySelectorAll(".tile")]
    .map((tile) => [tile.dataset.place, tile.getBoundingClientRect()])
    .filter(([, box]) => box.bottom > 110 && box.top < 600)
    .map(([place, box]) => [place, box.left + box.top]))"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("selecting"), "tests.browser.scans") as site:
        yield site


@pytest.fixture(scope="module")
def window(browser):
    """One for all the tests, so that each thumbnail is fetched once."""
    options = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"}
    with browser.new_context(**options) as context:
        yield context


def visit(page, site, address):
    site.let_in(page.context)
    page.goto(site.url + address)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def told(page, text):
    expect(page.locator("#toasts")).to_contain_text(text)


def has_selected(page, count):
    expect(page.locator("#selection output")).to_have_text(str(count))


def test_a_heading_takes_its_whole_day_and_a_refusal_loses_nothing(page, site):
    visit(page, site, "/")
    page.get_by_label("Select Sat 9 Mar 2024").check()
    has_selected(page, 200)
    assert page.locator(".tile").count() < 200
    page.locator(".tile").nth(1).click()
    page.keyboard.press("e")
    page.get_by_label("Date", exact=True).fill("2999-01-01")
    page.get_by_label("Caption", exact=True).fill("Gran’s box")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_have_text("No photo can have been taken in the year 2999.")

    page.keyboard.press("Escape")
    page.keyboard.press("e")
    expect(page.locator("#corrections .refusal")).to_be_empty()
    page.get_by_label("Date", exact=True).fill("1984-07-21")
    press(page, "Save")
    told(page, "Changed the date and caption of 199 photos")
    corrected = "SELECT count(*) FROM library_photo WHERE taken < '1985' AND caption = 'Gran’s box'"
    assert site.query(corrected) == [(199,)]
    page.keyboard.press("z")
    told(page, "Undone")


def test_a_range_reaches_across_a_jump(page, site):
    visit(page, site, "/")
    page.locator(".tile").nth(2).click(modifiers=["Shift"])
    page.get_by_role("slider").press("End")
    page.get_by_role("link", name="scan_20230501_000300").click(modifiers=["Shift"])
    has_selected(page, 198 + 1)


def test_all_uploads_are_selected_and_made_private(page, site):
    (total,) = site.query("SELECT count(*) FROM library_photo WHERE trashed IS NULL")[0]
    visit(page, site, "/upload/")
    drop_zone = page.locator("#drop").element_handle()
    page.keyboard.press("Control+a")
    has_selected(page, total)
    press(page, "Only for me")
    told(page, f"Only you see {total} photos")
    assert drop_zone.evaluate("form => form.isConnected")


def test_each_press_turns_the_selection_which_stays(page, site):
    visit(page, site, "/search/?q=2023")
    page.locator(".tile").first.click(modifiers=["Shift"])
    press(page, "Select all")
    has_selected(page, 4)
    for key in "rrlr":
        page.keyboard.press(key)
    turned = "SELECT turns FROM library_photo WHERE taken LIKE '2023%'"
    expect(page.locator(".ticked img[src$='2']")).to_have_count(4)
    assert site.query(turned) == [(2,)] * 4


def test_dating_scans_one_by_one_keeps_the_place(page, site):
    visit(page, site, "/?at=20240309010000-999")
    page.locator("[data-opens]").click()
    for minute in ("010000", "005900"):
        expect(page.locator(".picture img")).to_have_attribute("alt", f"scan_20240309_{minute}.png")
        press(page, "Edit the date and caption")
        page.get_by_label("Date", exact=True).fill("1954-08-14")
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", level=1)).to_contain_text("14 Aug 1954")
        page.get_by_role("link", name="Next photo").click()
    expect(page.locator(".picture img")).to_have_attribute("alt", "scan_20240309_005800.png")
    site.query("UPDATE library_photo SET taken = replace(taken, '1954-08-14', '2024-03-09')")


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


def test_a_page_out_of_the_browsers_memory_is_loaded_again(page, site):
    """Chromium keeps no page that may not be stored, but other browsers can."""
    visit(page, site, "/albums/")
    with page.expect_event("load"):
        page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(page.get_by_role("heading", level=1)).to_be_visible()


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


REFRESH = """() => new Promise((resolve, reject) => {
    setTimeout(reject, 15_000);
    document.addEventListener("tiles-replaced", resolve);
    scrollTo(0, 0);
    document.dispatchEvent(new Event("library-changed"));
})"""


def test_the_timeline_follows_an_import_from_where_it_was_just_scrolled_to(page, site):
    visit(page, site, "/")
    page.mouse.wheel(0, 900)
    page.wait_for_url(lambda url: "at=" in url)
    page.evaluate(REFRESH)
    assert page.evaluate("scrollY") == 0
