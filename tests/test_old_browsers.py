"""Keeps out what MDN's browser-compat-data says that Safari 16.0 or Firefox 115 lacks."""

import re

import pytest

from benchmarks.harness.product import ROOT

SELECTORS = r":has\(|:(popover-open|user-valid|user-invalid|dir\()|:nth-[\w-]+\([^)]* of "
MISSING = {
    ".css": [
        SELECTORS,
        r"&|^(?!\s*@)[^{}\n]*\{[^{}]*\{",  # Nesting.
        r"\b(light-dark|color-mix|round|mod|rem|anchor|linear|image-set)\(|\(from ",
        r"@(scope|property|starting-style|view-transition)|@media[^{]*[<>]",
        r"\b(text-wrap|field-sizing|content-visibility|scrollbar-(width|color|gutter)|zoom):",
        r"(?<!-)\b(mask(-\w+)?|backdrop-filter|hyphens|view-transition-name|anchor-name):",
        r"\bsafe (center|end)|allow-discrete|\dr?lh\b",
        r"(?<!-webkit-)user-select:(?<!: none; user-select:)(?<!: none;\n  user-select:)",
        r'(?<!";)(?<!\s)\s+content: "[^"]*" /',  # Alternative text needs a plain value before it.
    ],
    ".js": [
        SELECTORS,
        r"\(\?<[=!]",  # Lookbehind.
        r"\.aria[A-Z]|\.role\b",
        r"checkVisibility|requestIdleCallback|scrollend|startViewTransition|(show|hide)Popover",
        r"\.(groupBy|fromAsync|withResolvers|union|intersection|difference|isSubsetOf|bytes)\(",
        r"URL\.(parse|canParse)|AbortSignal\.any|Promise\.try|RegExp\.escape|import\.meta\.resolve",
        r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|forEach|toArray)",
        r"OffscreenCanvas|CompressionStream|adoptedStyleSheets|\bTemporal\b|\bstatic \{",
        r"\.(wakeLock|requestFullscreen)[.(]",  # Allowed with ?. after them.
    ],
    ".html": [r"\s(popover\w*|commandfor|closedby)[\s=>]|importmap|<search|<details[^>]* name="],
}


@pytest.mark.parametrize("suffix", MISSING)
def test_nothing_is_used_that_the_oldest_browsers_lack(suffix):
    paths = [path for top in ("static", "templates") for path in (ROOT / top).rglob(f"*{suffix}")]
    found = [
        f"{path.relative_to(ROOT)}: {match[0].strip()}"
        for path in paths
        for pattern in MISSING[suffix]
        for match in re.finditer(pattern, path.read_text(), re.MULTILINE)
    ]
    assert paths
    assert found == []
