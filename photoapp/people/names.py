"""Whom a typed name may mean."""

from django.db.models import Case, Q, When

from photoapp.accounts.models import Member
from photoapp.base.text import fold
from photoapp.people.access import visible_people
from photoapp.people.models.person import People, Person


class Namesakes(Exception):
    """A typed name leaves it open who is meant."""

    def __init__(self, people: list[Person]) -> None:
        self.people = people


def person_meant(member: Member, name: str, action: str, about: Person | None) -> Person | None:
    """Whom the name means in an answer about someone. None if it is a new name."""
    renaming = action == "describe" and about and about.current.name_key != fold(name)
    if not (renaming or action in ("name", "move", "merge")):
        return None
    people = visible_people(member).named().filter(name_key=fold(name))
    if action == "merge" and about:
        people = people.exclude(pk=about.pk)
    if len(people) > 1 or (renaming and people):
        raise Namesakes(list(people))
    return people.first()


def completions(member: Member, typed: str) -> People:
    """Those whose name has a word beginning with each typed word, an exact match first."""
    matches = visible_people(member).with_portraits().named()
    for word in fold(typed).split():
        starts = (Q(name_key__contains=f"{before}{word}") for before in " -'(")
        matches = matches.filter(Q(Q(name_key__startswith=word), *starts, _connector=Q.OR))
    return matches.order_by(Case(When(name_key=fold(typed), then=0), default=1), "-size")
