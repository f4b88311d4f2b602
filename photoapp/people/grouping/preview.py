"""What a reclustering changes, in counts and in faces."""

from collections import defaultdict
from dataclasses import dataclass

from photoapp.people.access import family_faces
from photoapp.people.models import Face, Person, Reclustering
from photoapp.people.moves import UNGROUPED, unpack

FLOWS_SHOWN = 30
FACES_A_FLOW = 8


@dataclass(frozen=True)
class Flow:
    """The faces that go from one person to another. None is no group, or a new one."""

    before: Person | None
    after: Person | None
    is_new_group: bool
    count: int
    faces: list[Face]


@dataclass(frozen=True)
class Changes:
    joined: int
    moved: int
    released: int
    new_groups: int
    flows: list[Flow]
    flows_left_out: int


def summarise(run: Reclustering) -> Changes:
    listed = set(family_faces().values_list("pk", flat=True)) if run.moves else set()
    moves = [move for move in unpack(run.moves) if move.face in listed]
    routes = defaultdict(list)
    for move in moves:
        routes[move.before, move.after].append(move.face)
    largest = sorted(routes.items(), key=lambda route: -len(route[1]))[:FLOWS_SHOWN]
    shown = Person.objects.with_portraits().exclude(size=0, name_key__gt="")
    people = shown.in_bulk({pk for ends, _ in largest for pk in ends})
    faces = family_faces().in_bulk({pk for _, ids in largest for pk in ids[:FACES_A_FLOW]})
    flows = []
    for (before, after), ids in largest:
        few = [faces[pk] for pk in ids[:FACES_A_FLOW] if pk in faces]
        flows.append(Flow(people.get(before), people.get(after), after < 0, len(ids), few))
    return Changes(
        joined=sum(move.before == UNGROUPED for move in moves),
        moved=sum(UNGROUPED not in (move.before, move.after) for move in moves),
        released=sum(move.after == UNGROUPED for move in moves),
        new_groups=len({move.after for move in moves if move.after < 0}),
        flows=flows,
        flows_left_out=len(routes) - len(largest),
    )
