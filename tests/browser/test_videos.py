"""Videos through the real server and Chromium."""

import shutil
from urllib.parse import urljoin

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


def name_the_latecomer(visit):
    """Whoever enters party.mp4 after two seconds is Anna, whichever test comes first."""
    page = wait_until(
        lambda: (tab := visit("party.mp4")).locator("[data-from]").count() == 3 and tab
    )
    appearance = page.get_by_role("button", name="Anna at 0:02")
    if not appearance.count():
        name_the_last_chip(page, "Anna")
    expect(appearance).to_be_visible()
    return page


def name_the_last_chip(page, name):
    page.locator(".who-appears .chip").last.click()
    page.locator("#face-dialog").get_by_label("Name").fill(name)
    page.keyboard.press("Enter")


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

    name_the_last_chip(page, "Anna")
    appearance = page.get_by_role("button", name="Anna at 0:02")
    expect(appearance).to_be_visible()
    expect(page.locator("video")).to_have_js_property("currentTime", 1.5)
    page.locator("video").click()
    wait_until(lambda: page.locator("video").evaluate("video => video.played.length"), 20)
    appearance.click()
    assert page.locator("video").evaluate("video => video.currentTime") >= 2


def test_a_search_opens_a_video_at_its_person_and_arrows_seek(visit):
    page = name_the_latecomer(visit)
    page.goto(urljoin(page.url, "/search/?q=anna"))
    page.locator(".tile a").click()
    video = page.locator("video")
    expect(video).to_have_js_property("currentTime", 2)
    # Stepping to a video gives no moment in its address.
    page.goto(page.url.partition("#")[0])
    expect(video).to_have_js_property("currentTime", 2)

    page.goto(urljoin(page.url, "./"))
    video.evaluate("video => video.currentTime = 1")
    expect(video).to_have_js_property("currentTime", 1)
    for key, seconds in (("ArrowLeft", 0), ("ArrowRight", video.evaluate("v => v.duration"))):
        video.press(key)
        expect(video).to_have_js_property("currentTime", seconds)
    assert page.title().startswith("party.mp4")


def test_a_video_grows_when_the_phone_is_turned_sideways(visit):
    page = name_the_latecomer(visit)
    size, widths = page.viewport_size, []
    for width, height in ((375, 667), (667, 375)):
        page.set_viewport_size({"width": width, "height": height})
        widths.append(page.locator("video").bounding_box()["width"])
        expect(page.get_by_role("button", name="Anna at 0:02")).to_be_in_viewport()
        assert page.locator(".below").evaluate("part => part.scrollWidth <= part.clientWidth")
    page.set_viewport_size(size)
    assert widths[1] > 1.3 * widths[0]


def test_a_live_photo_plays_once_and_is_a_photo_again(visit):
    page = visit("IMG_1.JPG")
    page.get_by_role("button", name="Live").click()
    expect(page.locator("video")).to_have_js_property("paused", False)
    expect(page.locator("video")).to_have_count(0, timeout=30_000)


def test_a_rotated_live_photo_plays_the_same_way_up(visit):
    page = visit("IMG_1.JPG")
    page.keyboard.press("r")
    expect(page.locator(".picture")).to_have_attribute("data-size", "48 64")
    page.get_by_role("button", name="Live").click()
    video, still = page.locator("video"), page.locator(".picture > img").bounding_box()
    expect(video).to_have_css("rotate", "90deg")
    assert still["height"] > still["width"]
    assert video.bounding_box() == pytest.approx(still, abs=1)
