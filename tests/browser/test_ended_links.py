"""Back, after a link has ended, in a browser that has all its caches."""

import shutil

import pytest
from playwright.sync_api import Error, expect

from benchmarks.harness.product import Kindred
from benchmarks.harness.services import wait_until
from tests.making import copy_faces

TOKEN = "a" * 32
SHARE = f"""
from photoapp.accounts.models import Member
from photoapp.albums.models import Album
from photoapp.sharing.models import ShareLink
mum = Member.objects.create(username="Mum")
album = Album.objects.create(title="All", search="photos", creator=mum)
ShareLink.objects.create(creator=mum, album=album, token="{TOKEN}")
"""
ENDED = "These photos are no longer shared"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ended")
    kindred = Kindred(folder / "home")
    kindred.run("scan", copy_faces(folder / "photos", people=(2,), pictures=(1, 2)))
    kindred.run("shell", "-c", SHARE)
    with kindred.serve() as server:
        yield kindred, f"{server.url}/s/{TOKEN}/"


@pytest.fixture(params=["HTTP cache", "back/forward cache"])
def visitor(request, browser, served):
    """A tab at the gallery. Playwright switches the back/forward cache off unless told not to."""
    kindred, link = served
    kindred.query("UPDATE sharing_sharelink SET revoked = false")
    chromium = browser.browser_type.launch(
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
        ignore_default_args=["--disable-back-forward-cache"] * ("back" in request.param) or None,
    )
    tab = chromium.new_page()
    tab.goto(link)
    yield tab
    chromium.close()


def revoke(served):
    served[0].query("UPDATE sharing_sharelink SET revoked = true")


def step(tab, by):
    """Playwright loses track of a page that comes back whole, so the browser itself is asked."""
    tools = tab.context.new_cdp_session(tab)
    tools.send("Runtime.evaluate", {"expression": f"setTimeout(() => history.go({by}), 50)"})

    def showing():
        seen = "document.readyState == 'complete' && document.body.innerText"
        try:
            return tools.send("Runtime.evaluate", {"expression": seen})["result"].get("value") or ""
        except Error:  # It is between two pages.
            return ""

    return showing


def open_a_photo(tab):
    tab.locator(".tile a").first.click()
    expect(tab.locator(".shown img")).to_be_visible()


def test_back_shows_the_gallery_only_while_the_link_works(visitor, served):
    open_a_photo(visitor)
    showing = step(visitor, -1)
    wait_until(lambda: "Shared photos" in showing(), 15)
    showing = step(visitor, 1)
    wait_until(lambda: showing() and "Shared photos" not in showing(), 15)

    revoke(served)

    for by in (-1, 1):
        showing = step(visitor, by)
        visitor.wait_for_timeout(500)
        wait_until(lambda showing=showing: ENDED in showing(), 15)


@pytest.mark.parametrize("visitor", ["HTTP cache"], indirect=True)
def test_back_to_a_picture_that_was_opened_by_itself(visitor, served):
    visitor.goto(visitor.locator(".tile img").first.evaluate("image => image.src"))
    visitor.goto(served[1])

    revoke(served)

    showing = step(visitor, -1)
    wait_until(lambda: ENDED in showing(), 15)
