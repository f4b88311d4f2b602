"""Double taps, lost answers, failed requests, a drive that is away, and a drag to take back."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import Route, expect

from benchmarks.harness.product import PASSWORD
from tests.browser.pages_only import serving
from tests.browser.short_album import INVITATION, LINK

expect.set_options(timeout=15_000)
IS_IN_FRONT = """(notice) => {
    const { x, y, width, height } = notice.getBoundingClientRect();
    return notice.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("mishaps"), "tests.browser.short_album") as site:
        yield site


@pytest.fixture
def stranger(browser, site):
    """A tab in which requests may fail, and scripts may not."""
    with browser.new_context(base_url=site.url) as context:
        tab, errors = context.new_page(), []
        tab.on("pageerror", errors.append)
        yield tab
        assert errors == []


@pytest.fixture
def mum(stranger, site):
    site.let_in(stranger.context)
    return stranger


@contextmanager
def held_up(tab, address, then=Route.continue_):
    """The next request for the address waits until the block ends."""
    held = []
    tab.route(address, lambda route: held.append(route), times=1)
    with tab.expect_request(address):
        yield
    tab.wait_for_timeout(200)
    then(held[0])


def lose_next_answer(tab, address):
    def lose(route):
        route.fetch(max_redirects=0)
        route.abort()

    tab.route(address, lose, times=1)


def told(tab, text):
    notice = tab.get_by_role("alert").filter(has_text=text)
    expect(notice).to_be_visible()
    assert notice.evaluate(IS_IN_FRONT)
    return notice


def test_a_double_tap_on_join_joins(stranger):
    stranger.goto(f"/join/{INVITATION}/")
    for field in stranger.get_by_label("Password").all():
        field.fill(PASSWORD)

    # The second comes while the server is still hashing the password.
    stranger.get_by_role("button", name="Join").evaluate(
        "(button) => { button.click(); setTimeout(() => button.click(), 60); }"
    )

    expect(stranger.get_by_label("Menu for Aunt")).to_be_visible()


def test_a_form_that_was_answered_can_be_used_again_as_it_was(mum):
    mum.goto("/albums/1/share/")
    token = mum.locator("main form.card [name=csrfmiddlewaretoken]")
    as_first_drawn = token.input_value()

    for links in (2, 3):
        token.evaluate("(field, value) => (field.value = value)", as_first_drawn)
        mum.get_by_role("button", name="Make link").click()
        expect(mum.locator(".link-card")).to_have_count(links)


def test_the_second_half_of_a_double_click_does_not_press_the_next_form(mum):
    mum.goto("/photos/1/")
    heart = mum.locator("#favourite")
    heart.click()
    expect(heart).to_have_attribute("aria-pressed", "true")
    mum.evaluate("addEventListener('submit', () => (window.wasSent = true), true)")

    mum.mouse.down(click_count=2)
    mum.mouse.up(click_count=2)

    assert not mum.evaluate("window.wasSent")
    heart.click()
    expect(heart).to_have_attribute("aria-pressed", "false")


def test_a_lost_answer_is_told_in_the_dialog_and_trying_again_acts_once(mum, site):
    mum.goto("/")
    mum.locator(".tile .tick").first.check()
    mum.get_by_role("button", name="Add to an album").click()
    mum.get_by_label("Name of a new album").fill(" ")
    mum.get_by_role("button", name="Create").click()
    told(mum, "Give the album a name.")
    mum.get_by_label("Name of a new album").fill("Once")
    lose_next_answer(mum, "**/photos/change/")

    mum.get_by_role("button", name="Create").click()
    notice = told(mum, "That may not have been saved. Kindred cannot be reached.")
    mum.get_by_role("button", name="Create").click()

    expect(mum.locator("#toasts")).to_contain_text("Added 1 photo to Once")
    expect(notice).to_be_hidden()
    assert site.query("SELECT count(*) FROM albums_album WHERE title = 'Once'") == [(1,)]


def test_a_step_waits_for_the_turns_that_are_on_their_way(mum, site):
    mum.goto("/photos/3/?in=album:1")
    with held_up(mum, "**/rotate/"):
        for key in ("r", "r", "ArrowRight"):
            mum.keyboard.press(key)

    expect(mum.locator("#toasts")).to_contain_text("Rotated 1 photo")
    mum.wait_for_url(lambda url: "/photos/3/" not in url)
    mum.keyboard.press("ArrowLeft")
    expect(mum.locator(".picture > img[src^='/photos/3/'][src$='2']")).to_be_attached()


def test_dragging_onto_the_next_photo_moves_it_and_can_be_undone(mum):
    def shows(*numbers):
        for tile, number in zip(mum.locator(".tile img").all(), numbers, strict=True):
            expect(tile).to_have_attribute("alt", f"{number}.pgm")

    mum.goto("/albums/1/")
    mum.locator(".tile .tick").last.check()
    mum.locator(".tile").nth(0).drag_to(mum.locator(".tile").nth(1))
    shows(2, 1, 3, 4)
    mum.get_by_role("button", name="Undo").click()
    shows(1, 2, 3, 4)


def test_a_turn_is_dropped_with_a_selection_that_fails_and_the_next_one_is_made(mum):
    mum.goto("/albums/1/")
    mum.locator(".tile .tick").first.check()
    with held_up(mum, "**/ids/*", then=Route.abort):
        mum.keyboard.press("Control+a")
        mum.keyboard.press("r")
    told(mum, "Kindred cannot be reached")

    mum.keyboard.press("r")
    expect(mum.locator("#toasts")).to_contain_text("Rotated 1 photo")


def test_what_cannot_be_loaded_is_told_until_it_can(mum):
    mum.route("**/photos/3/*", lambda route: route.abort())
    mum.goto("/photos/2/?in=album:1")
    mum.keyboard.press("ArrowRight")
    told(mum, "Kindred cannot be reached")

    face = mum.locator(".people-in-photo [data-face]")
    face.click()
    expect(mum.locator("#face-dialog")).to_be_visible()
    mum.keyboard.press("Escape")
    mum.route("**/faces/*/", lambda route: route.fulfill(status=500))
    face.click()
    told(mum, "Something went wrong on the server")
    expect(mum.locator("#face-dialog")).to_be_hidden()

    mum.goto("/albums/")
    mum.route("**/suggestions/*", lambda route: route.abort(), times=1)
    mum.get_by_role("combobox").fill("s")
    notice = told(mum, "Kindred cannot be reached")
    mum.get_by_role("combobox").fill("su")
    expect(notice).to_be_hidden()


def test_a_server_that_is_away_or_silent_is_told(mum):
    mum.clock.install()
    mum.goto("/albums/1/")
    expect(mum.locator(".activity")).to_be_attached()
    mum.route("**/activity/*", lambda route: route.abort())
    mum.route("**/edit/", lambda route: None)

    mum.clock.run_for(3500)
    told(mum, "Kindred cannot be reached")

    mum.get_by_label("More about this album").click()
    mum.get_by_role("button", name="Edit the album").click()
    mum.get_by_role("button", name="Save", exact=True).click()
    mum.clock.run_for(10_000)
    told(mum, "That is not saved yet")
    mum.unroute_all(behavior="ignoreErrors")


def test_pictures_that_fail_are_told_and_come_back_with_the_network(stranger):
    stranger.route("**/thumbnail.jpg*", lambda route: route.abort())
    stranger.goto(f"/s/{LINK}/")
    notice = told(stranger, "Some pictures could not be loaded")
    expect(stranger.locator(".tile img").first).to_have_css("opacity", "0")

    stranger.unroute_all()
    stranger.evaluate("dispatchEvent(new Event('online'))")

    expect(notice).to_be_hidden()
    expect(stranger.locator(".tile img").first).to_have_css("opacity", "1")
