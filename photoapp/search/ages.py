"""Ages as people type them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from photoapp.base.text import fold
from photoapp.people.ages import Birth
from photoapp.search.dates import MONTHS
from photoapp.search.periods import DAY, Span
from photoapp.web.tags import counted

YEAR = 12
OLDEST = 125
LONGEST_AGE = 12
"""In words."""


@dataclass(frozen=True)
class Age:
    spelling: str
    """It follows a name, and is read as this age again."""
    first: int
    end: int
    """In months: the first that it holds, and the first that it does not."""

    def span(self, birth: Birth) -> Span:
        return Span(birth.turns(self.first), birth.turns(self.end) - DAY)


@dataclass(frozen=True)
class AgesSaid:
    """What some words beside a name say."""

    length: int
    ages: list[Age]
    """Any of them will do."""
    is_plural: bool = False
    """As in "Lena and Ben as children", where it is said of both."""


STAGES = {
    Age("as a newborn", 0, 3): ("newborn", "newborns"),
    Age("as a baby", 0, 2 * YEAR): ("baby|infant", "babies|infants"),
    Age("as a toddler", YEAR, 4 * YEAR): ("toddler", "toddlers"),
    Age("as a child", 2 * YEAR, 13 * YEAR): ("child|kid|girl|boy", "children|kids|girls|boys"),
    Age("as a teenager", 13 * YEAR, 20 * YEAR): ("teenager|teen|teenage", "teenagers|teens"),
    Age("as an adult", 18 * YEAR, OLDEST * YEAR): ("adult|grown-?up", "adults|grown-?ups"),
}
"""Each with its nouns, for one person and for several."""

_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty""".split()  # noqa: SIM905
_DECADES = "twenties thirties forties fifties sixties seventies eighties nineties".split()  # noqa: SIM905

_NUMBER = rf"(?:\d{{1,3}}|{'|'.join(_NUMBERS)})"
_RANGE = rf"{_NUMBER}(?:(?: to | ?[-–] ?){_NUMBER})?"
_COUNT = rf"(?P<count>{_RANGE}(?: or {_RANGE})*)"
_UNIT = r"(?P<unit>year|yr|month)s?"
_STAGE = rf"(?P<stage>{'|'.join(nouns for both in STAGES.values() for nouns in both)})"
_WAS = r"when (?:she was|he was|they were)"
_AGED = r"(?:at )?(?:the )?age[ds]?(?::? |:)(?:of |between )?"
_NO_DATE = rf"(?! (?:of )?(?:{'|'.join(MONTHS)})\b| years? ago)"
_YEARS_OLD = rf"{_COUNT}[ -]{_UNIT}[ -]old"

_AFTER_A_NAME = (
    rf"(?:{_AGED}|at |as an? |{_WAS} )?{_YEARS_OLD}",
    rf"(?:{_AGED}|at |{_WAS} ){_COUNT}{_NO_DATE}(?: {_UNIT})?",
    rf"(?:as|{_WAS}) (?:an? )?(?:little |young |small )?{_STAGE}(?: girl| boy)?",
    r"in (?:her|his|their) (?P<stage>teen)s",
    rf"in (?:her|his|their) (?P<decade>[2-9]0'?s|{'|'.join(_DECADES)})",
    r"(?P<stage>newborn|baby|toddler)(?=$| photos| pictures| videos)",  # Not "baby shower".
)
_BEFORE_A_NAME = (_YEARS_OLD, r"(?P<stage>newborn|baby|toddler|teenage)")


def ages_after_name(words: Sequence[str]) -> AgesSaid | None:
    """If the words begin with an age such as "aged 5" or "as a baby"."""
    return _read(words, _AFTER_A_NAME)


def ages_before_name(words: Sequence[str]) -> AgesSaid | None:
    """If the words begin with an age such as "5-year-old" or "baby"."""
    return _read(words, _BEFORE_A_NAME)


def _read(words: Sequence[str], spellings: Sequence[str]) -> AgesSaid | None:
    text = " ".join(map(fold, words[:LONGEST_AGE]))
    matches = (re.match(rf"{spelling}(?= |$)", text) for spelling in spellings)
    if not (match := next(filter(None, matches), None)):
        return None
    length, parts = len(match[0].split()), match.groupdict()
    if noun := parts.get("stage"):
        return _stage(noun, length)
    if decade := parts.get("decade"):
        return AgesSaid(length, [_decade(decade)])
    ages = [_counted(count, parts["unit"] == "month") for count in parts["count"].split(" or ")]
    return AgesSaid(length, ages) if all(age.first <= OLDEST * YEAR for age in ages) else None


def _stage(noun: str, length: int) -> AgesSaid:
    return next(
        AgesSaid(length, [age], is_plural=nouns == plural)
        for age, (singular, plural) in STAGES.items()
        for nouns in (singular, plural)
        if re.fullmatch(nouns, noun)
    )


def _decade(word: str) -> Age:
    years = 10 * (_DECADES.index(word) + 2 if word in _DECADES else int(word[0]))
    return Age(f"in their {years}s", years * YEAR, (years + 10) * YEAR)


def _counted(count: str, in_months: bool) -> Age:
    words = re.split(r" to | ?[-–] ?", count)
    numbers = sorted({int(word) if word.isdecimal() else _NUMBERS.index(word) for word in words})
    *lower, last = numbers
    unit, ending = (1, counted(last, "month")) if in_months else (YEAR, str(last))
    spelling = "aged " + " to ".join([*map(str, lower), ending])
    return Age(spelling, numbers[0] * unit, (last + 1) * unit)
