"""Groups of faces that can grow but never break a constraint."""

from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np

from clustering.types import NOBODY, Constraints, ContradictoryConstraints, Ints, Mask

Marks = dict[int, set[int]]


class Partition:
    """A union-find over faces, starting from the sets that are known to be one person.

    A cannot-link is never expanded into pairs. Each set of differing faces has a mark that its
    faces carry and refuse; in an exclusion, each side refuses the other's mark. Groups inherit
    both, so memory is that of the constraints and a check costs at most the smaller group's marks.

    The groups of `settled` are taken as they are and kept apart from each other.
    """

    def __init__(self, size: int, constraints: Constraints, settled: Ints | None = None) -> None:
        self.count = size
        self._parent = list(range(size))
        self._size = [1] * size
        self._carried: Marks = {}
        self._refused: Marks = {}
        self._photos: Marks = {}

        marks = count()
        if settled is not None:
            groups = members(settled)
            for first, *rest in (group.tolist() for group in groups):
                for face in rest:
                    self._union(self.find(first), face)
            self._separate([int(group[0]) for group in groups], next(marks))
        for faces in constraints.different:
            self._separate(faces, next(marks))
        for face, others in constraints.excluded:
            mine, theirs = next(marks), next(marks)
            self._mark([face], mine, theirs)
            self._mark(others, theirs, mine)
        for faces in (*constraints.same, *constraints.presumed_same):
            self._join_where_allowed(faces)
        for photo, faces in enumerate(constraints.presumed_different):
            for face in faces:
                self._photos.setdefault(self.find(face), set()).add(photo)

    def find(self, face: int) -> int:
        """The face that stands for this face's group."""
        parent = self._parent
        while parent[face] != face:
            parent[face] = parent[parent[face]]
            face = parent[face]
        return face

    def labels(self) -> Ints:
        """`find` for every face."""
        roots = np.array(self._parent, np.int64)
        while not np.array_equal(higher := roots[roots], roots):
            roots = higher
        return roots

    def shared_photos(self, first: int, second: int) -> int:
        """How many presumptions keep two faces' groups apart."""
        mine, theirs = (self._photos.get(self.find(face), set()) for face in (first, second))
        return len(mine & theirs)

    def divides(self, faces: Ints) -> bool:
        """Whether any constraint keeps some of these faces apart."""
        refused: set[int] = set()
        photos: set[int] = set()
        for root in {self.find(face) for face in faces.tolist()}:
            if _meet(self._carried.get(root), refused) or _meet(self._photos.get(root), photos):
                return True
            refused.update(self._refused.get(root, ()))
            photos.update(self._photos.get(root, ()))
        return False

    def could_join(self, first: int, second: int) -> bool:
        """Whether two faces are in different groups that nothing keeps apart."""
        first, second = self.find(first), self.find(second)
        return not (
            first == second
            or _meet(self._photos.get(first), self._photos.get(second))
            or _meet(self._carried.get(first), self._refused.get(second))
        )

    def join(self, first: int, second: int) -> bool:
        """Join two faces' groups if the constraints allow. True if they are one afterwards."""
        first, second = self.find(first), self.find(second)
        if self.could_join(first, second):
            self._union(first, second)
            return True
        return first == second

    def follow(self, proposal: Ints) -> None:
        """Join faces as `proposal` groups them, leaving out those that would break a constraint.

        Faces that are already together go where most of them are sent.
        """
        units = self.labels()
        wanted = proposal != NOBODY
        keys, votes = np.unique(proposal[wanted] * len(units) + units[wanted], return_counts=True)
        labels, voters = np.divmod(keys[np.argsort(-votes, kind="stable")], len(units))
        first_choices = np.sort(np.unique(voters, return_index=True)[1])
        heads: dict[int, int] = {}
        for label, unit in zip(
            labels[first_choices].tolist(), voters[first_choices].tolist(), strict=True
        ):
            self.join(heads.setdefault(label, unit), unit)

    def _join_where_allowed(self, faces: Sequence[int]) -> None:
        heads: list[int] = []
        for face in faces:
            if not any(self.join(head, face) for head in heads):
                heads.append(face)

    def _union(self, first: int, second: int) -> None:
        if self._size[first] < self._size[second]:
            first, second = second, first
        self._parent[second] = first
        self._size[first] += self._size[second]
        self.count -= 1
        for marks in (self._carried, self._refused, self._photos):
            if second in marks:
                few, many = sorted((marks.pop(second), marks.get(first, set())), key=len)
                many |= few
                marks[first] = many

    def _separate(self, faces: Iterable[int], mark: int) -> None:
        self._mark(faces, mark, mark)

    def _mark(self, faces: Iterable[int], carried: int, refused: int) -> None:
        for root in map(self.find, faces):
            self._carried.setdefault(root, set()).add(carried)
            self._refused.setdefault(root, set()).add(refused)


def check(size: int, constraints: Constraints) -> None:
    """Raise unless every row exists and the absolute constraints can all hold."""
    sets = [
        *constraints.same,
        *constraints.different,
        *constraints.presumed_same,
        *constraints.presumed_different,
        *([face, *others] for face, others in constraints.excluded),
    ]
    for faces in sets:
        if len(faces) and not 0 <= min(faces) <= max(faces) < size:
            raise ValueError(f"A constraint names a face that is not among the {size} given.")
    person = Partition(size, Constraints(same=constraints.same)).find
    for faces in constraints.different:
        seen: dict[int, int] = {}
        for face in faces:
            if seen.setdefault(person(face), face) != face:
                raise ContradictoryConstraints([seen[person(face)], face])
    for face, others in constraints.excluded:
        for other in others:
            if person(other) == person(face):
                raise ContradictoryConstraints([face, other])


def members(labels: Ints) -> list[Ints]:
    """The rows of each group, in order of label. Loose faces are left out."""
    rows = np.flatnonzero(labels != NOBODY)
    rows = rows[np.argsort(labels[rows], kind="stable")]
    return np.split(rows, np.flatnonzero(np.diff(labels[rows])) + 1) if len(rows) else []


def in_largest(labels: Ints, count: int) -> Mask:
    """Which faces are in the `count` largest groups."""
    names, sizes = np.unique(labels[labels != NOBODY], return_counts=True)
    return np.isin(labels, names[np.argsort(-sizes, kind="stable")[:count]])


def groups_of(labels: Ints, constraints: Constraints) -> Ints:
    """Number groups from 0, largest first. A lone face is nobody, unless a `same` set names it."""
    _, first, inverse, sizes = np.unique_all(labels)
    real = sizes > 1
    real[inverse[[faces[0] for faces in constraints.same if len(faces)]]] = True
    rank = np.argsort(np.lexsort((first, -sizes, ~real)))
    return np.where(real, rank, NOBODY)[inverse]


def _meet(first: set[int] | None, second: set[int] | None) -> bool:
    return first is not None and second is not None and not first.isdisjoint(second)
