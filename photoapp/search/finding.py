"""What a typed search finds, the best first. Only photos that the searcher sees have a say."""

from dataclasses import dataclass, replace

from django.db.models import QuerySet

from photoapp.library.models import Photo
from photoapp.search.parsing import Clause, Search
from photoapp.search.terms import Vocabulary


@dataclass
class Findings:
    asked: Search
    used: Search
    """What was asked, less the words that were dropped."""
    photos: QuerySet[Photo]
    ranks: list[QuerySet[Photo]]
    """The same photos, each in one rank: those that hold the phrase, then the other readings'."""

    @property
    def dropped(self) -> str:
        """As a page would name them: “trip” or “holiday”."""
        clauses = (clause for clause in self.asked.clauses if clause not in self.used.clauses)
        return " or ".join(dict.fromkeys(clause.label for clause in clauses))


def findings_of(asked: Search, vocabulary: Vocabulary) -> Findings:
    futile = [] if asked.phrase else _to_drop(asked.clauses, vocabulary)
    used = replace(asked, clauses=[clause for clause in asked.clauses if clause not in futile])
    seen, reading = vocabulary.photos, used.reading()
    if not used.phrase:
        return Findings(asked, used, seen.filter(reading), [seen.filter(reading)])
    phrase = used.phrase.condition()
    ranks = [seen.filter(phrase), seen.filter(reading, ~phrase)]
    return Findings(
        asked, used, seen.filter(phrase | reading if used.own_phrase else reading), ranks
    )


def _to_drop(clauses: list[Clause], vocabulary: Vocabulary) -> list[Clause]:
    """The plain words that no photo has, provided that the rest still asks for something."""
    asking = [clause for clause in clauses if clause.asks_for_something]
    if len(asking) < 2:
        return []
    loose = [clause for clause in asking if all(term.is_loose for term in clause.terms)]
    futile = [clause for clause in loose if not any(map(vocabulary.is_found, clause.terms))]
    return futile if len(futile) < len(asking) else []
