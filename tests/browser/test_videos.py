"""Videos through the real server and Chromium."""

import shutil

import pytest
from playwright.sync_api import expect

from benchmarks.harness.product import Kindred
from benchmarks.harness.samples import REFERENCE
from benchmarks.harness.services import wait_until
from tests.videos.clips import live_photo, ramp, shot, write

PLAYS_AND_SEEKS = """async (video) => {
  const event = (name) => new Promise((resolve) => video.addEventListener(name, resolve));
  while (!video.videoWidth) await new Promise((resolve) => setTimeout(resolve, 100));
  video.muted = true;
  const target = video.duration - Math.min(video.duration / 2, 0.3);
  video.currentTime = target;
  await event("seeked");
  const landed = Math.abs(video.currentTime - target) < 0.02;
  await Promise.all([event("ended"), video.play()]);
  return landed && video.getVideoPlaybackQuality().totalVideoFrames > 0;
}"""


@pytest.fixture(scope="module")
def visit(browser, tmp_path_factory):
    """Opens the page of the item with some name. The reference videos join in if they are there."""
    home = tmp_path_factory.mktemp("videos")
    root = home / "family"
    root.mkdir()
    write(root / "party.mp4", [*shot(2, 4, 3), *shot(2, 5, backdrop=1)], sound="aac")
    write(root / "tape.avi", ramp(), "mpeg4", sound="pcm_s16le")
    live_photo(root)
    for path in (REFERENCE / "formats" / "video").glob("*"):
        shutil.copy(path, root)
    kindred = Kindred(home / "library")
    with kindred.serve(root) as server, browser.new_context() as context:
        page = context.new_page()
        server.set_up(page)
        items = len(list(root.iterdir())) - 1

        def addresses():
            page.goto(server.url)
            links = page.locator("a[href^='/photos/']").evaluate_all("all => all.map(a => a.href)")
            return links if len(links) == items else None

        pages = {}
        for address in wait_until(addresses):
            page.goto(address)
            pages[page.title().partition(" · ")[0]] = address

        def visit(name, fragment=""):
            page.goto(server.url)
            page.goto(pages[name] + fragment)
            return page

        visit.names = list(pages)
        yield visit


def test_every_video_plays_and_seeks(visit):
    for name in set(visit.names) - {"IMG_1.JPG"}:
        video = visit(name).locator("video")
        wait_until(lambda video=video: video.evaluate("video => video.videoWidth"))
        assert video.evaluate(PLAYS_AND_SEEKS), name


def test_the_player_jumps_to_people_and_naming_one_keeps_the_place(visit):
    wait_until(lambda: visit("party.mp4").locator("[data-from]").count() == 3)
    page = visit("party.mp4", "#t=0.5")
    expect(page.locator("video")).to_have_js_property("currentTime", 0.5)
    page.locator("video").evaluate("video => video.currentTime = 1.5")
    expect(page.locator("[data-from][aria-current=true]")).to_have_count(2)

    page.locator(".who-appears .chip").last.click()
    page.locator("#face-dialog").get_by_label("Name").fill("Anna")
    page.keyboard.press("Enter")
    appearance = page.get_by_role("button", name="Anna at 0:02")
    expect(appearance).to_be_visible()
    expect(page.locator("video")).to_have_js_property("currentTime", 1.5)
    page.locator("video").click()
    wait_until(lambda: page.locator("video").evaluate("video => video.played.length"), 20)
    appearance.click()
    assert page.locator("video").evaluate("video => video.currentTime") >= 2


def test_a_live_photo_plays_once_and_is_a_photo_again(visit):
    page = visit("IMG_1.JPG")
    page.get_by_role("button", name="Live").click()
    expect(page.locator("video")).to_have_js_property("paused", False)
    expect(page.locator("video")).to_have_count(0, timeout=30_000)
