"""Back and Forward, in a browser that has all its caches."""

import shutil

from playwright.sync_api import Error


def with_page_memory(browser):
    """Another Chromium. Playwright switches the back/forward cache off unless told not to."""
    return browser.browser_type.launch(
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
        ignore_default_args=["--disable-back-forward-cache"],
    )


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
