"""What has been answered already, or follows from what has."""

from photoapp.people.models import Constraint, Face
from photoapp.people.moves import merges

Kind = Constraint.Kind


def settled_pairs() -> set[frozenset[int]]:
    """The pairs of people who are known to differ, or about whom someone was not sure."""
    merged = merges()
    said = Constraint.objects.in_force().filter(
        kind__in=[Kind.APART, Kind.UNSURE], other__isnull=False
    )
    pairs = {
        frozenset(merged.get(person, person) for person in pair)
        for pair in said.values_list("person", "other")
    }
    # If one of Ben's confirmed faces is not Anna, then Ben is not Anna.
    vouched = Face.objects.filter(rejected__isnull=False, confirmed=True)
    for person, rejected in vouched.values_list("person", "rejected"):
        pairs.update(frozenset((person, other)) for other in rejected or ())
    return pairs


def unsure() -> set[tuple[int, int]]:
    """The faces and people, in pairs, about which someone was not sure."""
    merged = merges()
    said = Constraint.objects.in_force().filter(kind=Kind.UNSURE, other=None)
    return {
        (face, merged.get(person, person)) for face, person in said.values_list("face", "person")
    }
