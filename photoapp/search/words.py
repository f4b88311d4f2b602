"""Splitting text into the words that search matches."""

import re

from photoapp.base.text import fold

# Chinese and Japanese have no spaces, so each of their signs counts as a word.
_SIGNS = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_SIGNS}]|[^\W\d_{_SIGNS}]+|\d+|[\u2600-\u27bf\U0001f300-\U0001faff]")
LONGEST_WORD = 40


def words_in(text: str) -> list[str]:
    """Folded runs of letters or of digits, and emoji. "Zoë's" is the one word "zoes"."""
    return [word[:LONGEST_WORD] for word in _WORD.findall(fold(text).replace("'", ""))]


def phrase_key(text: str) -> str:
    """A key that contains another's key exactly if its words begin with the other's."""
    return "".join(f" {word}" for word in words_in(text))
