"""The things that a search can ask for, each with its condition on photos."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db.models import F, Q, QuerySet
from django.db.models.lookups import In

from photoapp.accounts.models import Member
from photoapp.people.access import visible_people
from photoapp.people.models import Face, Person
from photoapp.search.models import Word
from photoapp.search.periods import Period
from photoapp.search.words import words_in

TOO_MANY_TO_SORT = 2000
PAST_ANY_LETTER = b"\xff"
SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


@dataclass(frozen=True)
class Term:
    kind: str
    label: str
    """How it was understood."""
    typed: str
    """What someone would type for it."""
    stored: str
    """A spelling that keeps its meaning when people are named and renamed."""
    condition: Callable[[], Q] = field(compare=False)
    people: tuple[int, ...] = ()
    """The ids of those whose faces it asks for."""


def any_of(conditions: Sequence[Q]) -> Q:
    return Q(*conditions, _connector=Q.OR)


class Vocabulary:
    """What words mean to one member. In a stored search, people are given only by id."""

    def __init__(self, member: Member | None, *, stored: bool = False) -> None:
        self.member, self.stored = member, stored

    @cached_property
    def people(self) -> list[Person]:
        """The named people whom the member may hear of, the most photographed first."""
        if not self.member:
            return []
        return list(visible_people(self.member).named().order_by("-size", "pk"))

    @cached_property
    def names(self) -> list[tuple[list[str], Person]]:
        """Each person under the words of their name. Müller is there as Muller and Mueller."""
        return [
            (words_in(name), person)
            for person in ([] if self.stored else self.people)
            for name in {person.name.lower(), person.name.lower().translate(SPELLED_OUT)}
        ]

    def anyone_of(self, people: Sequence[Person], typed: str) -> Term:
        people = list(dict.fromkeys(people))
        ids = tuple(person.pk for person in people)
        stored = f"person:{'+'.join(map(str, ids))}"
        names = " or ".join(person.name for person in people if person in self.people)
        return Term("people", names or "Someone", typed, stored, lambda: showing(ids), ids)

    def people_by_id(self, ids: Sequence[int], stored: str) -> Term:
        found = Person.objects.filter(pk__in=ids).select_related("merged_into")
        people = list(dict.fromkeys(person.current for person in found))
        if not people:
            return self.words(stored)
        names = [person.name for person in people if person in self.people]
        return self.anyone_of(people, " or ".join(names) if len(names) == len(people) else stored)

    def period(self, periods: Sequence[Period], typed: str) -> Term:
        label = " or ".join(map(str, periods))
        conditions = [period.condition() for period in periods]
        return Term("calendar", label, typed, typed, lambda: any_of(conditions))

    def kind(self, word: str) -> Term | None:
        if word in ("video", "videos", "movie", "movies"):
            return Term("play", "Videos", word, word, lambda: Q(kind="video"))
        if word in ("photo", "photos", "picture", "pictures"):
            return Term("photos", "Photos", word, word, lambda: ~Q(kind="video"))
        return None

    def words(self, typed: str) -> Term:
        text = typed.replace('"', "")

        def condition() -> Q:
            return Q(*(among(self.found_by(word)) for word in dict.fromkeys(words_in(text))))

        return Term("text", f"“{text}”", typed, f'"{text}"', condition)

    def found_by(self, word: str) -> QuerySet[Any, Any]:
        """The ids of the photos that have a word which begins so."""
        start = word.encode()
        spelled = Word.objects.filter(spelling__gte=start, spelling__lt=start + PAST_ANY_LETTER)
        return spelled.values("photo")


def among(photo_ids: QuerySet[Any, Any]) -> Q:
    """Photos whose id the subquery gives.

    A few are best fetched by id and sorted. Of many, a page's worth is found sooner by walking
    the library in date order, and adding zero makes the database do so.
    """
    if photo_ids[TOO_MANY_TO_SORT:].exists():
        return Q(In(F("pk") + 0, photo_ids))
    return Q(pk__in=photo_ids)


def showing(person_ids: Iterable[int]) -> Q:
    return among(Face.objects.filter(person__in=person_ids).values("photo"))
