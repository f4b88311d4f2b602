"""Splitting text into the words and phrases that search matches."""

import re
from collections.abc import Iterator

from photoapp.base.text import fold

# Chinese and Japanese have no spaces, so each of their signs counts as a word.
_SIGNS = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_SIGNS}]|[^\W\d_{_SIGNS}]+|\d+|[\u2600-\u27bf\U0001f300-\U0001faff]")
LONGEST_WORD = 40
LONGEST_RUN = 48
WORDS_BETWEEN_PROBES = 4


def words_in(text: str) -> list[str]:
    """Folded runs of letters or of digits, and emoji. "Zoë's" is the one word "zoes"."""
    return [word[:LONGEST_WORD] for word in _WORD.findall(fold(text).replace("'", ""))]


def phrase_key(text: str) -> str:
    """A key that contains another's key exactly if its words begin with the other's."""
    return "".join(f" {word}" for word in words_in(text))


def runs_in(text: str) -> Iterator[str]:
    """Each word with those that follow it: "movie night " and "night ".

    A text holds a word or a phrase exactly if one of its runs begins with it.
    """
    whole = "".join(f"{word} " for word in words_in(text))
    for word in re.finditer("[^ ]+", whole):
        yield whole[word.start() : word.start() + LONGEST_RUN]


def probes_for(phrase: str) -> list[str]:
    """What runs must begin with for a text to hold the phrase. A long one takes several."""
    runs = list(runs_in(phrase))
    cut_short = [run for run in runs if len(run) == LONGEST_RUN]
    return cut_short[::WORDS_BETWEEN_PROBES] + runs[len(cut_short) :][:1]
