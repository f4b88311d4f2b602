"""Narrows the people of a search to the photos from when they were of some age."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Q

from photoapp.library.dated import dated
from photoapp.people.ages import birth_of
from photoapp.search.ages import Age
from photoapp.search.terms import Aged, Term, Vocabulary, any_of, showing


def at_ages(terms: Sequence[Term], ages: Sequence[Age], vocabulary: Vocabulary) -> list[Term]:
    """A clause's choices, with the ages given to each person who has none yet."""
    names = {term.typed for term in terms if term.people}
    narrowed: list[Term] = []
    for term in terms:
        if term.people and not term.aged:
            narrowed += (_at_age(term, age, vocabulary) for age in ages)
        elif term.people or term.typed not in names:  # With an age, a name is not a plain word.
            narrowed.append(term)
    return narrowed


def _at_age(term: Term, age: Age, vocabulary: Vocabulary) -> Term:
    """Someone whom the searcher may not hear of has no age, so nothing tells of their birth."""
    births = {person: birth_of(person) for person in vocabulary.people if person.pk in term.people}
    aged = tuple(
        Aged(person, age.span(birth).condition() & dated() if birth else Q(pk=None))
        for person, birth in births.items()
    )
    is_guess = any(birth and birth.is_guess for birth in births.values())
    return replace(
        term,
        label=f"{term.label} {age.spelling}{' (a guess)' * is_guess}",
        typed=f"{term.typed} {age.spelling}",
        stored=f"{term.stored} {age.spelling}",
        condition=lambda: any_of([showing([p.pk]) & days for p, days in aged] or [Q(pk=None)]),
        aged=aged,
    )
