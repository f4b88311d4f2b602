"""People whom a member knows only from their own private photos.

A person's row sums up the family's photos, so for these it says nothing.
"""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Case, Count, IntegerField, When

from photoapp.accounts.models import Member
from photoapp.library.access import visible_to
from photoapp.people.access import visible_faces
from photoapp.people.models.person import People, Person
from photoapp.people.summaries import summary_of


def ranked_for(member: Member) -> People:
    """Everyone with a face that the member sees: the named first, and then by size."""
    uncounted = visible_faces(member).filter(person__in=Person.objects.filter(size=0))
    by_size = defaultdict(list)
    for pk, size in uncounted.values_list("person").annotate(Count("photo", distinct=True)):
        by_size[size].append(pk)
    own_sizes = (When(pk__in=ids, then=size) for size, ids in by_size.items())
    people = Person.objects.alias(
        seen=Case(*own_sizes, default="size", output_field=IntegerField())
    )
    unnamed = Case(When(name="", then=1), default=0)
    return people.filter(seen__gt=0).order_by(unnamed, "-seen", "pk")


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
