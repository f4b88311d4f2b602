"""The review and its tools, by keyboard alone and on a phone."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.harness.product import ADMIN, PASSWORD, Kindred
from benchmarks.harness.services import wait_until
from tests.browser.inspecting import inspect
from tests.making import copy_faces


@pytest.fixture(scope="module")
def served(tmp_path_factory, browser):
    folder = tmp_path_factory.mktemp("review")
    kindred = Kindred(folder / "home")
    kindred.run("scan", copy_faces(folder / "photos", people=(2, 3, 5, 6, 7, 8)))
    with kindred.serve() as server, browser.new_page() as first:
        server.set_up(first)
        first.goto("about:blank")
        wait_until(lambda: not kindred.query("SELECT id FROM jobs_job WHERE finished IS NULL"))
        yield kindred, server


@pytest.fixture
def tab(served, page):
    page.goto(f"{served[1].url}/review/")
    page.locator("[name=username]").fill(ADMIN)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_selector("#question[data-started]")
    return page


def told(page, text):
    expect(page.locator("#toasts")).to_contain_text(text, timeout=30_000)


def skip_to_a_name(page, skip):
    """The next question may be a yes or no about someone who was just named."""
    while not (question := page.wait_for_selector("#question[data-started]")).query_selector(
        ".naming"
    ):
        skip()
        question.wait_for_element_state("hidden")


def confirmed(kindred, name):
    joined = "people_face JOIN people_person ON person_id = people_person.id"
    return len(kindred.query(f"SELECT 1 FROM {joined} WHERE confirmed AND name = '{name}'"))


def test_by_keyboard_alone(served, tab):
    keys, name = tab.keyboard, tab.get_by_role("combobox", name="Name")
    expect(name).to_be_focused()
    steps_back = tab.evaluate("history.length")
    keys.press("Escape")
    keys.press("2")
    keys.press("*")
    expect(tab.get_by_role("dialog", name="The whole photo")).to_be_visible()
    keys.press("Escape")
    keys.type("Zoë\n")
    told(tab, "Named 5 faces Zoë")

    skip_to_a_name(tab, lambda: keys.press(">"))
    expect(name).to_be_focused()
    keys.type("ZO")
    expect(tab.get_by_role("option")).to_contain_text(["Zoë", "ZO"])
    keys.press("ArrowDown")
    keys.press("Enter")
    told(tab, "Named 6 faces Zoë")
    assert confirmed(served[0], "Zoë") == 11

    tab.wait_for_selector("#question[data-started]")
    keys.down("Control")
    keys.down("z")
    told(tab, "Undone")
    tab.wait_for_selector("#question[data-started]")
    keys.down("z")  # Held down, it undoes no more.
    assert not tab.locator(".htmx-request").count()
    keys.up("z")
    keys.up("Control")
    assert confirmed(served[0], "Zoë") == 5
    assert tab.evaluate("history.length") == steps_back


def test_typing_a_name_after_marking_a_face_names_the_group(served, tab):
    skip_to_a_name(tab, lambda: tab.keyboard.press(">"))
    tab.locator(".face label").last.click()
    tab.keyboard.type("Lisa\n", delay=60)
    told(tab, "faces Lisa")

    tab.reload()
    tab.get_by_role("button", name="Undo").click()
    told(tab, "Undone")
    assert served[0].query("SELECT id FROM people_person WHERE ignored OR name = 'Lisa'") == []


def test_one_face_is_named_in_the_viewer_and_a_word_is_no_answer(served, tab):
    kindred, server = served
    unnamed = "people_face JOIN people_person ON person_id = people_person.id WHERE name = ''"
    ((photo,),) = kindred.query(f"SELECT min(photo_id) FROM {unnamed} AND size > 3")
    tab.goto(viewer := f"{server.url}/photos/{photo}/")
    tab.get_by_role("button", name="Who is this?").last.click()
    expect(tab.get_by_role("combobox", name="Name")).to_be_focused()
    tab.keyboard.type("Eve\n")
    expect(tab.get_by_role("heading", name="Are these Eve too?")).to_be_focused()
    assert (confirmed(kindred, "Eve"), tab.url) == (1, viewer)
    inspect(tab)
    tab.keyboard.press("y")
    expect(tab.get_by_role("button", name="Eve", exact=True).last).to_be_visible()

    ((eve,),) = kindred.query("SELECT id FROM people_person WHERE name = 'Eve'")
    tab.goto(f"{server.url}/people/{eve}/faces/")
    tab.locator(".face label").first.click()
    tab.keyboard.type("Xena", delay=60)
    told(tab, "nothing was answered")
    tab.reload()
    tab.locator(".face label").first.click()
    tab.keyboard.press("y")
    told(tab, "Confirmed 1 face as Eve")


def test_putting_off_the_offer_on_a_phone_does_not_load_the_viewer_again(served, tab):
    """Which would start a video from its beginning."""
    kindred, server = served
    unnamed = "people_face JOIN people_person ON person_id = people_person.id WHERE name = ''"
    ((photo,),) = kindred.query(f"SELECT min(photo_id) FROM {unnamed} AND size > 3")
    tab.set_viewport_size({"width": 375, "height": 700})
    tab.goto(f"{server.url}/photos/{photo}/")
    loaded = tab.evaluate("performance.timeOrigin")
    tab.get_by_role("button", name="Who is this?").last.click()
    tab.get_by_role("button", name="Ignore this stranger").click()
    tab.get_by_role("img", name="The stranger").click(trial=True, timeout=5000)  # Not covered.
    tab.get_by_role("link", name="Not now").click()
    expect(tab.get_by_role("button", name="Stranger").last).to_be_visible()
    assert tab.evaluate("performance.timeOrigin") == loaded
    tab.goto(f"{server.url}/review/")
    tab.get_by_role("button", name="Undo").click()
    told(tab, "Undone")


def test_on_a_phone(served, tab):
    tab.set_viewport_size({"width": 375, "height": 700})
    url = served[1].url
    skip_to_a_name(tab, tab.get_by_role("button", name="Skip").click)
    inspect(tab)
    expect(tab.get_by_role("button", name="Not sure")).to_be_in_viewport()
    tab.locator(".face label").last.click()
    tab.get_by_role("button", name="Save").click()
    expect(tab.get_by_role("combobox", name="Name")).to_be_focused()
    tab.get_by_role("combobox", name="Name").fill("Ben")
    tab.get_by_role("button", name="Save").click()
    told(tab, "Named 5 faces Ben")

    ((ben,),) = served[0].query("SELECT id FROM people_person WHERE name = 'Ben'")
    tab.goto(f"{url}/people/{ben}/faces/")
    tab.locator(".face label").nth(0).click()
    tab.locator(".face label").nth(2).click(modifiers=["Shift"])
    expect(tab.get_by_role("button", name="3 selected")).to_be_visible()
    inspect(tab)
    tab.get_by_role("button", name="Move to…").click()
    tab.get_by_role("combobox", name="Name").fill("Cai")
    tab.keyboard.press("Enter")
    expect(tab.get_by_text("Named 5 faces Ben")).to_be_visible()
    assert tab.url == f"{url}/people/{ben}/faces/"
    tab.get_by_role("button", name="Use my new answer").click()
    told(tab, "Named 3 faces Cai")

    tab.goto(f"{url}/history/")
    tab.get_by_role("button", name=re.compile("Undo.*3 faces Cai")).click()
    told(tab, "Undone")
    assert (confirmed(served[0], "Ben"), confirmed(served[0], "Cai")) == (5, 0)


def test_drawing_a_face_and_taking_it_away(served, tab):
    kindred, server = served
    ((photo,),) = kindred.query("SELECT max(id) FROM library_photo")
    tab.goto(f"{server.url}/photos/{photo}/")

    tab.get_by_role("button", name="Add someone").click()
    for _ in range(20):
        tab.keyboard.press("ArrowUp")
    tab.get_by_role("button", name="Name this face").click()
    tab.keyboard.type("Dee\n")
    told(tab, "Named 1 face Dee")
    tab.get_by_role("button", name="Add someone").click()
    assert not tab.locator(".toast").count()
    tab.keyboard.press("Escape")
    described = "SELECT y FROM people_face WHERE origin = 'drawn' AND model = 'builtin'"
    assert wait_until(lambda: kindred.query(described))[0][0] < 0.05

    tab.get_by_role("button", name="Dee", exact=True).click()
    tab.get_by_role("button", name="Not a face").click()
    tab.get_by_role("button", name="Use my new answer").click()
    told(tab, "not a face")
    assert confirmed(kindred, "Dee") == 0
