"""The things that a search can ask for, each with its condition on photos."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet
from django.db.models.lookups import In

from photoapp.accounts.models import Member
from photoapp.library.access import in_family_library, visible_to
from photoapp.library.models import Photo
from photoapp.people.access import visible_people
from photoapp.people.models import Face, Person
from photoapp.search.models import Label, Word
from photoapp.search.periods import Period
from photoapp.search.words import phrase_key, probes_for, words_in

TOO_MANY_TO_SORT = 2000
PAST_ANY_LETTER = b"\xff"
SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
LABEL_KINDS = {
    **dict.fromkeys(("town", "city"), ("town", "city")),
    "region": ("region",),
    "country": ("country",),
    "place": ("town", "city", "region", "country"),
    "keyword": ("keyword",),
}
"""What a prefix such as `town:` chooses among."""


class Aged(NamedTuple):
    """Someone who is asked for at an age."""

    person: Person
    days: Q
    """The photos from when they were that old."""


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
    beginnings: tuple[str, ...] = ()
    """What it looks up among the words, if it asks for any."""
    is_loose: bool = False
    """Whether it is a word typed in passing, which a search may do without."""
    aged: tuple[Aged, ...] = ()


def chosen(prefix: str, text: str) -> str:
    """The spelling that has one meaning only, such as `town:York` or `date:"14 May"`."""
    text = text.replace('"', "")
    return f"{prefix}:{text}" if text.isalnum() else f'{prefix}:"{text}"'


def any_of(conditions: Sequence[Q]) -> Q:
    return Q(*conditions, _connector=Q.OR)


class Vocabulary:
    """What words mean to one member or, with none, to the family as a whole.

    In a stored search, people are given only by id.
    """

    def __init__(self, member: Member | None, *, stored: bool = False) -> None:
        self.member, self.stored = member, stored

    def sees(self, path: str = "") -> Q:
        return visible_to(self.member, path) if self.member else in_family_library(path)

    @property
    def photos(self) -> QuerySet[Photo]:
        return Photo.objects.filter(self.sees())

    @cached_property
    def people(self) -> list[Person]:
        """The named people whom the member may hear of, the most photographed first."""
        known = visible_people(self.member) if self.member else Person.objects.filter(size__gt=0)
        return list(known.named().order_by("-size", "pk"))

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

    def labelled(self, prefix: str, text: str) -> Term:
        """Worded as it was typed, so that it does not tell whether any photo has the label."""
        labels = Label.objects.filter(kind__in=LABEL_KINDS[prefix], key=phrase_key(text))
        ids = Label.photos.through.objects.filter(label__in=labels).values("photo")
        icon, spelling = "text" if prefix == "keyword" else "place", chosen(prefix, text)
        return Term(icon, text, spelling, spelling, lambda: among(ids))

    def words(self, typed: str) -> Term:
        """In any order, and each as the beginning of a word."""
        text = typed.replace('"', "")
        return self._text(text, typed, f'"{text}"', words_in(text), is_loose=text == typed)

    def phrase(self, typed: str) -> Term:
        """Whole words, one after the other."""
        return self._text(typed.replace('"', ""), typed, typed, probes_for(typed), is_loose=False)

    def _text(
        self, text: str, typed: str, stored: str, starts: list[str], *, is_loose: bool
    ) -> Term:
        beginnings = tuple(dict.fromkeys(starts))

        def condition() -> Q:
            return Q(*(among(self.found_by(start)) for start in beginnings))

        return Term("text", f"“{text}”", typed, stored, condition, (), beginnings, is_loose)

    def found_by(self, beginning: str) -> QuerySet[Any, Any]:
        """The ids of the photos that have a word or a run of words which begins so."""
        first, *others = (rows.values("photo") for rows in self.holders(beginning))
        return first.union(*others, all=True) if others else first

    def holders(self, beginning: str) -> list[QuerySet[Any]]:
        """The rows, of whatever tables, that give it to their `photo`."""
        start = beginning.encode()
        return [Word.objects.filter(spelling__gte=start, spelling__lt=start + PAST_ANY_LETTER)]

    def is_found(self, term: Term) -> bool:
        """Whether its words are on photos in sight. Those out of sight must leave no trace."""
        return all(
            any(rows.filter(self.sees("photo__")).exists() for rows in self.holders(start))
            for start in term.beginnings
        )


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
