"""What every page must pass, however it was reached."""

from axe_playwright_python.sync_playwright import Axe

WIDTHS = [1280, 375]


def inspect(page):
    """Nothing is wider than the window, and axe-core finds nothing serious in light or dark."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    for scheme, only in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page, options={"resultTypes": ["violations"], **only}).response
        serious = [
            (finding["id"], [node["html"] for node in finding["nodes"]])
            for finding in found["violations"]
            if finding["impact"] in ("serious", "critical")
        ]
        assert serious == [], f"{page.url} in {scheme}"
