"""Reads a search from left to right, taking the longest phrase that means something."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Q
from django.utils import timezone

from photoapp.base.errors import Refusal
from photoapp.base.text import fold, tidy
from photoapp.search.dates import SEASONS, read_date
from photoapp.search.terms import Term, Vocabulary, any_of
from photoapp.search.words import phrase_key, words_in

MOST_WORDS = 100
LONGEST_SEARCH = 2000
LONGEST_PHRASE = 10
NEGATIONS = {"without", "not", "except", "-"}
FILLERS = {"and", "with", "together", "both", "either", "but", "the"}
PREPOSITIONS = {"in", "at", "on", "of", "from", "during", "near"}
PADDING = {"all", "my", "our", "taken"}
"""Left out as fillers are, unless somebody is called so."""
SHORT_FOR = {
    **dict.fromkeys(("usa", "america"), "United States"),
    **dict.fromkeys(("uk", "britain"), "United Kingdom"),
    "holland": "Netherlands",
}
_SQUEEZED_AND = re.compile(r"(?<=[^\W\d])[&+](?=[^\W\d])")
_SEASONS_BY_WORDS = {phrase_key(name): days for name, days in SEASONS.items()}
_TOKEN = re.compile(r'(?<!\S)-(?=[^\s\d-])|"[^"]*"|[^\s,;"]+')
_QUOTES = str.maketrans({"“": '"', "”": '"', "„": '"', "\0": " "})


@dataclass
class Clause:
    """Holds if any of its terms does or, when negated, if none does."""

    terms: list[Term]
    negated: bool

    def condition(self) -> Q:
        condition = any_of([term.condition() for term in self.terms])
        return ~condition if self.negated else condition

    @property
    def people(self) -> set[int]:
        return {pk for term in self.terms for pk in term.people}

    def spell(self, spelling: str) -> str:
        words = dict.fromkeys(getattr(term, spelling) for term in self.terms)
        return "without " * self.negated + " or ".join(filter(None, words))

    @property
    def label(self) -> str:
        return self.spell("label")


@dataclass
class Search:
    clauses: list[Clause]

    def condition(self) -> Q:
        return Q(*(clause.condition() for clause in self.clauses)) if self.clauses else Q(pk=None)

    def people(self, *, negated: bool) -> set[int]:
        """The ids of those whom it leaves out, or else of those whom it asks for."""
        return {pk for clause in self.clauses if clause.negated == negated for pk in clause.people}

    @property
    def typed(self) -> str:
        return self._spell("typed")

    @property
    def stored(self) -> str:
        return self._spell("stored")

    def _spell(self, spelling: str) -> str:
        # The word between two clauses keeps them from being read as one name or date.
        text = ""
        for before, clause in zip([None, *self.clauses], self.clauses, strict=False):
            if before and not clause.negated:
                dated = clause.terms[0].kind == "calendar" and clause.spell("typed")[0].isdigit()
                text += " in" if dated else " with" if before.negated else " and"
            text += f" {clause.spell(spelling)}"
        return text.strip()


def parse(text: str, vocabulary: Vocabulary) -> Search:
    if not vocabulary.stored and (len(text) > LONGEST_SEARCH or len(words_in(text)) > MOST_WORDS):
        raise Refusal(f"That search is too long. Keep it under {MOST_WORDS} words.")
    tokens = _TOKEN.findall(tidy(_SQUEEZED_AND.sub(" & ", text).translate(_QUOTES)))
    clauses: list[Clause] = []
    joiners: set[str] = set()
    for phrase in _phrases(tokens, vocabulary):
        if isinstance(phrase, str):
            joiners.add(phrase)
            continue
        if clauses and _continues(clauses[-1], joiners, phrase[0]):
            clauses[-1].terms += phrase
        else:
            clauses.append(Clause(phrase, negated=bool(joiners & NEGATIONS)))
        joiners = set()
    return Search(clauses)


def _continues(clause: Clause, joiners: set[str], term: Term) -> bool:
    """Whether a term is one more choice in the clause before it."""
    if "or" in joiners and not joiners & NEGATIONS:
        return True
    last = clause.terms[-1]
    if joiners - {"and"} or last.kind != term.kind:
        return False
    # "Without Anna and Ben" leaves out both, and no photo is from both "2018 and 2019".
    years = term.kind == "calendar" and last.typed.isdigit() and term.typed.isdigit()
    return years or (clause.negated and term.kind == "people" and bool(joiners))


def _phrases(tokens: list[str], vocabulary: Vocabulary) -> Iterator[str | list[Term]]:
    """Joining words as themselves, and anything else as the terms that it may mean."""
    while tokens:
        for length in range(min(len(tokens), LONGEST_PHRASE), 1, -1):
            if meaning := _several(" ".join(tokens[:length]), vocabulary):
                break
        else:
            length, meaning = 1, []
        if phrase := meaning or _one(tokens[0], vocabulary):
            yield phrase
        tokens = tokens[length:]


def _several(typed: str, vocabulary: Vocabulary) -> list[Term]:
    if '"' in typed:
        return []
    words = words_in(typed)
    people = [person for name, person in vocabulary.names if name == words and len(name) > 1]
    if people and "-" not in typed.split():
        return [vocabulary.anyone_of(people, typed)]
    return _date(typed, vocabulary) or _season(typed, vocabulary)


def _one(typed: str, vocabulary: Vocabulary) -> str | list[Term]:
    key, words = fold(typed), words_in(typed)
    if key in FILLERS | PREPOSITIONS | NEGATIONS | {"or"}:
        return key
    if not words:
        return "and" if key in ("&", "+") else []
    if typed.startswith('"'):
        return [vocabulary.words(typed)]
    if re.fullmatch(r"person:\d{1,18}(\+\d{1,18})*", key):
        return [vocabulary.people_by_id([int(pk) for pk in words[1:]], key)]
    if people := _called(words, vocabulary, typed):
        return people
    if key in PADDING:
        return []
    if meaning := _date(typed, vocabulary) or list(filter(None, [vocabulary.kind(key)])):
        return meaning
    # These may well be meant as plain words, so they find both.
    if season := _season(typed, vocabulary):
        return season
    if key in SHORT_FOR:
        return [vocabulary.words(f'"{SHORT_FOR[key]}"'), vocabulary.words(typed)]
    owner = words_in(key.removesuffix("'s"))
    if people_too := [p for name, p in vocabulary.names if len(owner) == 1 and owner[0] in name]:
        return [vocabulary.anyone_of(people_too, typed), vocabulary.words(typed)]
    return [vocabulary.words(typed)]


def _called(words: list[str], vocabulary: Vocabulary, typed: str) -> list[Term]:
    """Whoever has just this name or, failing that, has it as a first name."""
    people = [person for name, person in vocabulary.names if name == words] or [
        person for name, person in vocabulary.names if name[: len(words)] == words
    ]
    return [vocabulary.anyone_of(people, typed)] if people else []


def _season(typed: str, vocabulary: Vocabulary) -> list[Term]:
    days = _SEASONS_BY_WORDS.get(phrase_key(typed))
    return [vocabulary.period([days], typed), vocabulary.words(typed)] if days else []


def _date(typed: str, vocabulary: Vocabulary) -> list[Term]:
    periods = read_date(fold(typed), timezone.localdate())
    return [vocabulary.period(periods, typed)] if periods else []
