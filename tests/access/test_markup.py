"""What people type stays text, on every page."""

import lxml.html
import pytest

from photoapp.web.middleware import POLICY
from tests.access.walking import addresses, crawl, is_page

INLINE_CODE = "//script[not(@src or @type='application/json')] | //style | //@style"
HANDLERS = "//@*[starts-with(name(), 'on') or starts-with(name(), 'hx-on')]"


@pytest.mark.parametrize("visitor", ["link holder", "admin"])
def test_markup_stays_text_and_no_page_needs_inline_code(family, visitor):
    found = crawl(family.visitors[visitor], [url for _, url in addresses(family.arguments)])
    pages = {url: lxml.html.fromstring(one.text) for url, one in found.items() if is_page(one)}

    assert {response["Content-Security-Policy"] for response in found.values()} == {POLICY}
    assert [url for url, page in pages.items() if page.xpath(f"{HANDLERS} | {INLINE_CODE}")] == []
    showing_it = [url for url, page in pages.items() if family.markup in page.text_content()]
    assert len(showing_it) >= (30 if visitor == "admin" else 3)


def test_the_policy_allows_no_inline_code_and_nothing_from_elsewhere():
    sources = {source for rule in POLICY.split(";") for source in rule.split()[1:]}

    assert POLICY.startswith("default-src 'self';")
    assert sources == {"'self'", "'none'"}
