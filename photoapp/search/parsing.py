"""Reads a search from left to right, taking the longest phrase that means something."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from django.db.models import Q
from django.utils import timezone

from photoapp.base.errors import Refusal
from photoapp.base.text import fold, tidy
from photoapp.people.models import Person
from photoapp.search.ages import AgesSaid, ages_after_name, ages_before_name
from photoapp.search.aging import at_ages
from photoapp.search.dates import SEASONS, read_date
from photoapp.search.terms import LABEL_KINDS, Term, Vocabulary, any_of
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
_MINUS = r"(?<!\S)-(?=[^\s\d-])"
_CHOSEN = re.compile(rf'\b({"|".join(LABEL_KINDS)}|date|is):("[^"]*"|[^\s,;"]+)', re.IGNORECASE)
_TOKEN = re.compile(rf'{_MINUS}|{_CHOSEN.pattern}|"[^"]*"|[^\s,;"]+', re.IGNORECASE)
_OPERATOR = re.compile(rf"{_MINUS}|{_CHOSEN.pattern}|\bperson:\d", re.IGNORECASE)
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

    @property
    def asks_for_something(self) -> bool:
        """`photos` and `without Ben` only narrow what else is asked for."""
        return not self.negated and self.terms[0].kind != "photos"

    def spell(self, spelling: str) -> str:
        words = dict.fromkeys(getattr(term, spelling) for term in self.terms)
        return "without " * self.negated + " or ".join(filter(None, words))

    @property
    def label(self) -> str:
        return self.spell("label")


@dataclass
class Search:
    """Finds the photos that hold its phrase, and those for which all its clauses hold."""

    clauses: list[Clause]
    phrase: Term | None = None
    """All that was typed, taken as words and nothing else."""

    @property
    def own_phrase(self) -> Term | None:
        """The phrase, unless the clauses are sure to find whatever it does."""
        are_words = (not c.negated and any(t.beginnings for t in c.terms) for c in self.clauses)
        return None if self.clauses and all(are_words) else self.phrase

    def reading(self) -> Q:
        return Q(*(clause.condition() for clause in self.clauses)) if self.clauses else Q(pk=None)

    def condition(self) -> Q:
        return self.reading() | self.own_phrase.condition() if self.own_phrase else self.reading()

    def people(self, *, negated: bool) -> set[int]:
        """The ids of those whom it leaves out, or else of those whom it asks for."""
        return {pk for clause in self.clauses if clause.negated == negated for pk in clause.people}

    @property
    def aged_people(self) -> list[Person]:
        """Those whose birth it has to know."""
        terms = (term for clause in self.clauses for term in clause.terms)
        return list(dict.fromkeys(person for term in terms for person, _ in term.aged))

    @property
    def typed(self) -> str:
        return self.phrase.typed if self.phrase else self._spell("typed")

    @property
    def stored(self) -> str:
        """The clauses, and the phrase on a second line."""
        clauses = self._spell("stored")
        return f"{clauses}\n{self.own_phrase.stored}" if self.own_phrase else clauses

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
    return _parse_stored(text, vocabulary) if vocabulary.stored else _parse_typed(text, vocabulary)


def _parse_typed(text: str, vocabulary: Vocabulary) -> Search:
    """It has a phrase only if a photo in sight holds it."""
    if len(text) > LONGEST_SEARCH or len(words_in(text)) > MOST_WORDS:
        raise Refusal(f"That search is too long. Keep it under {MOST_WORDS} words.")
    text = tidy(text.translate(_QUOTES))
    phrase = vocabulary.phrase(text)
    is_held = phrase.beginnings and not _OPERATOR.search(text) and vocabulary.is_found(phrase)
    try:
        return Search(_clauses(text, vocabulary), phrase if is_held else None)
    except Refusal:
        if is_held:  # "31 June" is no date, and may still be a caption.
            return Search([], phrase)
        raise


def _parse_stored(stored: str, vocabulary: Vocabulary) -> Search:
    clauses, _, phrase = stored.partition("\n")
    return Search(_clauses(clauses, vocabulary), vocabulary.phrase(phrase) if phrase else None)


def as_seen(search: Search, vocabulary: Vocabulary) -> Search:
    """A stored search without a phrase that would show what somebody else's photos hold."""
    is_idle = search.clauses and search.phrase and not vocabulary.is_found(search.phrase)
    return replace(search, phrase=None) if is_idle else search


def in_plain_words(typed: str) -> str:
    """As a title: `York 2019` for `town:York 2019`."""
    return _CHOSEN.sub(lambda choice: choice[2].strip('"'), typed)


def _clauses(text: str, vocabulary: Vocabulary) -> list[Clause]:
    tokens = [token[0] for token in _TOKEN.finditer(_SQUEEZED_AND.sub(" & ", text))]
    clauses: list[Clause] = []
    joiners: set[str] = set()
    for phrase in _phrases(tokens, vocabulary):
        if isinstance(phrase, str):
            joiners.add(phrase)
            continue
        if isinstance(phrase, AgesSaid):
            for clause in _last_named(clauses) if phrase.is_plural else clauses[-1:]:
                clause.terms = at_ages(clause.terms, phrase.ages, vocabulary)
            continue
        if clauses and _continues(clauses[-1], joiners, phrase[0]):
            clauses[-1].terms += phrase
        else:
            clauses.append(Clause(phrase, negated=bool(joiners & NEGATIONS)))
        joiners = set()
    return clauses


def _last_named(clauses: list[Clause]) -> Iterator[Clause]:
    """The run of names with which the clauses end."""
    negated = clauses[-1].negated
    return takewhile(lambda clause: clause.people and clause.negated == negated, clauses[::-1])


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


def _phrases(tokens: list[str], vocabulary: Vocabulary) -> Iterator[str | list[Term] | AgesSaid]:
    """Joining words as themselves, and anything else as the terms that it may mean.

    An age follows the name that it is said of.
    """
    while tokens:
        phrase, rest = _first_phrase(tokens, vocabulary)
        ages = None
        if _is_name(phrase):
            if ages := ages_after_name(rest):
                rest = rest[ages.length :]
        elif (said := ages_before_name(tokens)) and tokens[said.length :]:
            name, after_name = _first_phrase(tokens[said.length :], vocabulary)
            if _is_name(name):
                phrase, ages, rest = name, said, after_name
        yield from filter(None, (phrase, ages))
        tokens = rest


def _first_phrase(tokens: list[str], vocabulary: Vocabulary) -> tuple[str | list[Term], list[str]]:
    """With the tokens that are left."""
    for length in range(min(len(tokens), LONGEST_PHRASE), 1, -1):
        if meaning := _several(" ".join(tokens[:length]), vocabulary):
            return meaning, tokens[length:]
    return _one(tokens[0], vocabulary), tokens[1:]


def _is_name(phrase: str | list[Term]) -> bool:
    return isinstance(phrase, list) and any(term.people for term in phrase)


def _several(typed: str, vocabulary: Vocabulary) -> list[Term]:
    if '"' in typed or _CHOSEN.search(typed):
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
    if choice := _CHOSEN.fullmatch(typed):
        return _chosen(choice[1].lower(), choice[2].strip('"'), vocabulary)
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


def _chosen(prefix: str, text: str, vocabulary: Vocabulary) -> list[Term]:
    if prefix in LABEL_KINDS:
        return [vocabulary.labelled(prefix, text)]
    if prefix == "is" and (kind := vocabulary.kind(fold(text))):
        return [kind]
    if prefix == "date" and (date := _date(text, vocabulary)):
        return date
    return [vocabulary.words(f'"{prefix} {text}"')]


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
