"""Back, after a link has ended, in a browser that has all its caches."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness.product import Kindred
from benchmarks.harness.services import wait_until
from tests.browser.going_back import step, with_page_memory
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
    """A tab at the gallery."""
    kindred, link = served
    kindred.query("UPDATE sharing_sharelink SET revoked = false")
    with with_page_memory(browser) if "back" in request.param else browser.new_context() as window:
        tab = window.new_page()
        tab.goto(link)
        yield tab


def revoke(served):
    served[0].query("UPDATE sharing_sharelink SET revoked = true")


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
