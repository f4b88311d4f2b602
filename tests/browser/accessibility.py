from axe_playwright_python.sync_playwright import Axe


def check_page(page):
    """The page fits its screen, and axe-core finds nothing serious."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    options = {"resultTypes": ["violations"], "preload": False}
    findings = Axe().run(page, options=options).response["violations"]
    serious = [finding for finding in findings if finding["impact"] in ("serious", "critical")]
    assert not serious, [(finding["id"], finding["nodes"][0]["html"]) for finding in serious]
