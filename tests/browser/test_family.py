"""Inviting, uploading and sharing, wide and on a phone."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.harness.product import ADMIN, PASSWORD, Kindred
from benchmarks.harness.samples import att_faces
from tests.browser.inspecting import WIDTHS, inspect
from tests.making import copy_faces

PATIENTLY = {"timeout": 60_000}
MARKUP = "<img src=x onerror=alert(1)>"
DROP = """async (name) => {
  const canvas = Object.assign(document.createElement("canvas"), { width: innerWidth, height: 90 });
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([await new Promise((made) => canvas.toBlob(made))], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("family")
    photos = copy_faces(folder / "photos", people=(2,), pictures=(1, 2, 3))
    with Kindred(folder / "home").serve(photos) as running:
        with browser.new_page() as page:
            running.set_up(page)
        yield running


@pytest.fixture(params=WIDTHS)
def width(request, page, server):
    """The window's width. The admin is logged in."""
    page.set_viewport_size({"width": request.param, "height": 800})
    page.goto(f"{server.url}/login/")
    page.get_by_label("Name").fill(ADMIN)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Log in")
    return request.param


def press(page, button):
    page.get_by_role("button", name=button, exact=True).first.click()
    page.wait_for_load_state()


def visit(page, address):
    page.goto(address)
    inspect(page)


def choose_password(page, label, password):
    page.get_by_label(label, exact=True).fill(password)
    page.get_by_label(f"{label} confirmation").fill(password)


def test_invite_someone_who_joins_and_changes_their_password(page, server, width):
    name = f"{MARKUP} {width}"
    page.goto(f"{server.url}/admin/family/")
    page.get_by_label("Their name").fill(name)
    page.get_by_label("Viewer").check()
    press(page, "Make invitation link")
    press(page, "Copy link")
    expect(page.locator("#toasts")).to_have_text("Link copied.")
    link = page.get_by_label(f"Invitation for {name}").input_value()
    inspect(page)
    visit(page, f"{server.url}/private/")

    page.context.clear_cookies()
    visit(page, link)
    choose_password(page, "Password", "the first secret")
    press(page, "Join")
    visit(page, f"{server.url}/account/")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    page.get_by_label("Old password").fill("the first secret")
    choose_password(page, "New password", "the second secret")
    press(page, "Change password")
    expect(page.locator("#toasts")).to_contain_text("Your password is changed")


def test_upload_through_a_broken_connection_then_show_the_family(page, server, width, tmp_path):
    large = tmp_path / f"{MARKUP}{width}.bmp"
    Image.open(att_faces() / "s5" / "1.pgm").resize((1200, 1500 + width)).save(large)
    page.goto(f"{server.url}/upload/")
    pieces = []

    def lose_the_second_piece(route):
        pieces.append(route.request)
        if len(pieces) == 2:
            return route.abort("connectionreset")
        return route.continue_()

    page.route("**/upload/piece/", lose_the_second_piece)
    page.get_by_role("checkbox", name="Only for me").check()
    page.get_by_label("Choose photos and videos").set_input_files(large)
    expect(page.get_by_role("heading", name="1 saved")).to_be_visible(**PATIENTLY)
    page.unroute("**/upload/piece/")
    page.get_by_label("Choose photos and videos").set_input_files(large)
    page.evaluate(DROP, "dropped.png")

    expect(page.get_by_role("heading", name="2 saved, 1 already there")).to_be_visible()
    expect(page.get_by_label("Files").get_by_text(large.name)).to_have_count(2)
    expect(page.locator(".tile", has_text="Private")).to_have_count(2, **PATIENTLY)
    (kept,) = server.log.parent.glob(f"home/uploads/private/**/*{width}.bmp")
    assert kept.read_bytes() == large.read_bytes()

    for box in page.get_by_role("checkbox", name="Select").all():
        box.check()
    inspect(page)
    press(page, "Show to the family")
    expect(page.locator("#toasts")).to_contain_text("The family now sees 2 photos")


def test_share_a_person_behind_a_password_then_revoke_the_link(page, server, width):
    page.goto(f"{server.url}/people/")
    expect(page.locator(".people a").first).to_be_visible(**PATIENTLY)
    page.goto(f"{server.url}/review/")
    if width == WIDTHS[0]:
        page.get_by_role("combobox", name="Name").fill("Zoë")
        press(page, "Save")
        expect(page.locator("#toasts")).to_contain_text("Named 3 faces")
    page.goto(f"{server.url}/people/")
    page.get_by_role("link", name="Zoë").click()
    page.get_by_role("link", name="Share", exact=True).click()
    page.get_by_label("Title").fill(MARKUP)
    page.get_by_label("Password").fill("sunflower")
    press(page, "Make link")
    inspect(page)
    link = page.get_by_label("Shared link").input_value()
    login = page.context.cookies()

    page.context.clear_cookies()
    visit(page, link)
    page.get_by_label("Password").fill("sunflower")
    press(page, "See the photos")
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(page.locator("main img")).to_have_count(3)
    inspect(page)
    second = page.locator(".tile a").nth(1).get_attribute("href")
    page.locator(".tile a").first.click()
    inspect(page)
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile(second))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert Image.open(download.value.path()).size == (92, 112)
    page.go_back()
    expect(page).to_have_url(link)

    page.context.add_cookies(login)
    visit(page, f"{server.url}/links/")
    press(page, "Revoke")
    expect(page.get_by_role("heading", name="Nothing is shared")).to_be_visible()
    assert page.request.get(link).status == 404
