"""What holds now: the statements in force, read in the order in which they were made.

No statement is ever rewritten to settle a disagreement. Undoing one, however old, is therefore
exact: the rest are simply read again without it.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from photoapp.base.batches import batched
from photoapp.people.models import Constraint, Edit

Kind = Constraint.Kind


@dataclass
class Standing:
    """What has been said of one face. People are as they were then, before any later merge."""

    person: int | None = None
    confirmed_by: int | None = None
    dismissed_by: int | None = None
    rejected_by: dict[int, int] = field(default_factory=dict)
    ever_confirmed_as: set[int] = field(default_factory=set)

    def hear(self, kind: str, person: int, decision: int) -> None:
        if kind == Kind.IS:
            self.person, self.confirmed_by, self.dismissed_by = person, decision, None
            self.rejected_by.pop(person, None)
            self.ever_confirmed_as.add(person)
        elif kind == Kind.IS_NOT:
            self.rejected_by[person] = decision
            if person == self.person:
                self.person = self.confirmed_by = None
        elif kind == Kind.NOT_A_FACE:
            self.person, self.confirmed_by, self.dismissed_by = None, None, decision


def standings(face_ids: Iterable[int]) -> dict[int, Standing]:
    """The standing of each of these faces that has one."""
    found: dict[int, Standing] = defaultdict(Standing)
    for ids in batched(face_ids):
        said = Constraint.objects.in_force().filter(face__in=ids).order_by("pk")
        for face, kind, person, decision in said.values_list("face", "kind", "person", "decision"):
            found[face].hear(kind, person, decision)
    return dict(found)


def merge_links() -> dict[int, tuple[int, int]]:
    """For each merged person, whom they were merged into, and by which decision."""
    links: dict[int, tuple[int, int]] = {}
    edits = Edit.objects.filter(field="merged_into", decision__undone=None).order_by("pk")
    for person, target, decision in edits.values_list("person", "value", "decision"):
        if target is None:
            links.pop(person, None)
        elif person not in lineage(links, target):
            links[person] = target, decision
    return links


def lineage(links: dict[int, tuple[int, int]], person: int) -> list[int]:
    """The person, then each person they were merged into in turn."""
    line = [person]
    while line[-1] in links:
        line.append(links[line[-1]][0])
    return line
