"""Makes the screenshots in this folder from a library of pictures that may be published.

python -m docs.screenshots
"""

import io
import os
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, ViewportSize, sync_playwright

from benchmarks.harness.product import ROOT, Kindred
from docs.screenshots.pictures import PEOPLE, write_pictures

WIDE, PHONE = ViewportSize(width=1280, height=800), ViewportSize(width=375, height=750)


def shoot(page: Page) -> Image.Image:
    page.wait_for_load_state("networkidle")
    page.wait_for_function("[...document.images].slice(0, 16).every((image) => image.complete)")
    return Image.open(io.BytesIO(page.screenshot(animations="disabled")))


def save(name: str, picture: Image.Image) -> None:
    picture.save(Path(__file__).with_name(f"{name}.webp"), quality=80, method=6)


def tour(page: Page, url: str) -> dict[str, Image.Image]:
    first, second, *_ = PEOPLE
    page.goto(url)
    shots = {"timeline": shoot(page)}
    page.get_by_role("link", name="People").click()
    shots["people"] = shoot(page).crop((0, 0, WIDE["width"], 380))
    page.get_by_role("link", name=first).click()
    shots["person"] = shoot(page)
    page.goto(f"{url}/search/?q={first} and {second} in Portugal")
    shots["search"] = shoot(page)
    page.locator(".tile").first.click()
    page.get_by_role("button", name="Details").click()
    page.locator(".picture").hover()
    shots["viewer"] = shoot(page)
    return shots


def side_by_side(pictures: list[Image.Image], gap: int = 24) -> Image.Image:
    width, height = pictures[0].size
    sheet = Image.new("RGBA", (len(pictures) * (width + gap) - gap, height))
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (place * (width + gap), 0))
    return sheet


with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
    models = os.environ.get("KINDRED_MODELS", "")
    kindred = Kindred(Path(scratch, "home"), KINDRED_MODELS=models, PYTHONPATH=str(ROOT))
    kindred.run("scan", write_pictures(Path(scratch, "Pictures")))
    kindred.run("shell", "-c", "import docs.screenshots.naming")
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    with kindred.serve() as server:
        page = browser.new_page(viewport=WIDE)
        server.set_up(page)
        for name, picture in tour(page, server.url).items():
            save(name, picture)
        page.set_viewport_size(PHONE)
        page.emulate_media(color_scheme="dark")
        shots = tour(page, server.url)
        save("phone", side_by_side([shots[name] for name in ("timeline", "person", "viewer")]))
        page.close()
