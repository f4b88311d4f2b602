"""Turning a clustering's anonymous labels into moves between the library's people."""

from collections import Counter

import numpy as np

from clustering.types import Ints
from photoapp.people.grouping.snapshot import Snapshot
from photoapp.people.moves import UNGROUPED, Move


def propose_moves(snapshot: Snapshot, labels: Ints) -> list[Move]:
    """A group is the person whose confirmed faces it holds, or else the one it overlaps most."""
    confirmed, people = snapshot.confirmed, snapshot.people
    person_of = dict(zip(labels[confirmed].tolist(), people[confirmed].tolist(), strict=True))
    taken = {UNGROUPED, *person_of.values()}
    sizes = Counter(labels.tolist())
    groups = {label for label, size in sizes.items() if label >= 0 and size > 1}
    overlaps = Counter(zip(labels.tolist(), people.tolist(), strict=True))
    for (label, person), _ in overlaps.most_common():
        if label in groups and label not in person_of and person not in taken:
            person_of[label] = person
            taken.add(person)
    for label in groups - person_of.keys():
        person_of[label] = -1 - label

    after = np.array([person_of.get(label, UNGROUPED) for label in labels.tolist()])
    moved = (after != people) & ~confirmed
    return list(map(Move._make, np.column_stack([snapshot.ids, people, after])[moved].tolist()))
