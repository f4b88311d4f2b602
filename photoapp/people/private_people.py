"""People whom a member knows only from their own private photos.

A person's row sums up the family's photos, so for these it says nothing.
"""

from collections.abc import Iterable

from django.db.models import Case, Exists, IntegerField, OuterRef, Q, When

from photoapp.accounts.models import Member
from photoapp.library.access import visible_to
from photoapp.people.access import visible_faces, visible_people
from photoapp.people.models.person import People, Person
from photoapp.people.summaries import summary_of


def ranked_for(member: Member) -> People:
    """Everyone with a face that the member sees: the named first, and then by size."""
    has_faces = Exists(visible_faces(member).filter(person=OuterRef("pk")))
    own_size = summary_of(visible_to(member, "photo__"))["size"]
    size = Case(When(size=0, then=own_size), default="size", output_field=IntegerField())
    unnamed = Case(When(name="", then=1), default=0)
    people = visible_people(member).filter(Q(size__gt=0) | has_faces)
    return people.order_by(unnamed, size.desc(), "pk")


def fill_in(people: Iterable[Person], member: Member) -> None:
    """Give those who are in no family photo the member's counts and portrait, never to be saved."""
    if not (lacking := {person.pk: person for person in people if not person.size}):
        return
    summary = summary_of(visible_to(member, "photo__"))
    rows = Person.objects.filter(pk__in=lacking).values_list(
        "pk", summary["size"], summary["confirmed_size"], summary["portrait"]
    )
    portraits = visible_faces(member).in_bulk([face for *_, face in rows if face])
    for pk, size, confirmed_size, face in rows:
        person = lacking[pk]
        person.size, person.confirmed_size = size, confirmed_size
        person.portrait, person.is_private = portraits.get(face), size > 0
