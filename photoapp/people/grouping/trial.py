"""Judging a reclustering on confirmed faces that are hidden from it.

The present suggestions were made knowing those faces, so they cannot sit the same test. The method
that made them sits it in their place.
"""

from dataclasses import replace
from typing import NamedTuple, cast

import numpy as np

import clustering
from clustering.types import Ints, Progress
from photoapp.library.access import in_family_library
from photoapp.library.models import Photo
from photoapp.people.grouping.evidence import StoredEvidence
from photoapp.people.grouping.snapshot import Snapshot, take_snapshot
from photoapp.people.models import Reclustering, comparable_faces
from photoapp.people.moves import UNGROUPED

FEWEST_HIDDEN = 10


class Marks(NamedTuple):
    """How many of the hidden faces went to their own person, and how many to someone else."""

    right: int
    wrong: int


class Trial(NamedTuple):
    hidden: int
    new: Marks
    now: Marks

    @classmethod
    def of(cls, run: Reclustering) -> "Trial | None":
        if not run.trial:
            return None
        hidden, new, now = run.trial
        return cls(hidden, Marks(*new), Marks(*now))

    @property
    def is_worse(self) -> bool:
        return self.new.right < self.now.right or self.new.wrong > self.now.wrong

    def __str__(self) -> str:
        # Rounded down, so that 100% means every one.
        new, now = (100 * marks.right // self.hidden for marks in (self.new, self.now))
        verdict = f"Of {self.hidden:,} confirmed faces hidden from it, it keeps {new}% right"
        if self.new.wrong or self.now.wrong:
            wrong = f"{self.new.wrong:,} to the wrong person; now {self.now.wrong:,}"
            return f"{verdict}; now {now}%. It gives {wrong}."
        return f"{verdict}; now {now}%."


def verdict(run: Reclustering) -> str:
    """Empty for a run that was not put on trial."""
    if run.trial is None:
        return ""
    return str(Trial.of(run) or "There are too few confirmed faces to judge it by.")


def hold_trial(run: Reclustering, progress: Progress) -> Trial | None:
    """None if too few faces are confirmed. Private photos take no part, so it tells of none."""
    family = comparable_faces().filter(in_family_library("photo__"))
    if family.filter(confirmed=True, **run.scope).count() < 2 * FEWEST_HIDDEN:
        return None
    progress("Testing it on confirmed faces", 0, 0)
    whole = take_snapshot(family)
    its_own = take_snapshot(family.filter(**run.scope)) if run.person else whole
    if not whole or not its_own or len(hidden := _half_of_each_person(its_own)) < FEWEST_HIDDEN:
        return None

    def report(stage: str, done: int, total: int) -> None:
        progress(f"Testing it: {stage.lower()}", done, total)

    new, present = _marks(run, its_own, hidden, report), _behind_present_groups()
    if (run.method, run.people, run.person) == (present.method, present.people, None):
        return Trial(len(hidden), new, new)
    return Trial(len(hidden), new, _marks(present, whole, hidden, report))


def labels_by(run: Reclustering, snapshot: Snapshot, progress: Progress) -> Ints:
    return clustering.cluster(
        snapshot.faces,
        snapshot.constraints,
        method=cast(clustering.Method, run.method),
        people=run.people,
        store=StoredEvidence(snapshot.ids),
        progress=progress,
    )


def _behind_present_groups() -> Reclustering:
    """The latest run that moved faces, or `auto` if that has placed newer photos' faces since."""
    applied = Reclustering.objects.filter(state=Reclustering.State.APPLIED, person=None)
    last = applied.filter(move_count__gt=0).defer("moves").order_by("pk").last()
    if last and not Photo.objects.filter(in_family_library(), added__gt=last.as_of).exists():
        return last
    return Reclustering()


def _half_of_each_person(snapshot: Snapshot) -> Ints:
    """Ids of confirmed faces. Each person's first stays, as the other constraints name it."""
    return snapshot.ids[[row for rows in snapshot.constraints.same for row in rows[1::2]]]


def _marks(run: Reclustering, snapshot: Snapshot, hidden_ids: Ints, progress: Progress) -> Marks:
    hidden = np.isin(snapshot.ids, hidden_ids) & snapshot.confirmed
    known = snapshot.confirmed & ~hidden
    same = [[row for row in rows if known[row]] for rows in snapshot.constraints.same]
    born = snapshot.faces.born
    faces = replace(snapshot.faces, born=None if born is None else np.where(known, born, np.nan))
    constraints = replace(snapshot.constraints, same=same)
    blind = replace(snapshot, faces=faces, confirmed=known, constraints=constraints)
    labels = labels_by(run, blind, progress)
    person_of = dict(zip(labels[known].tolist(), snapshot.people[known].tolist(), strict=True))
    given = np.array([person_of.get(label, UNGROUPED) for label in labels[hidden].tolist()])
    right = given == snapshot.people[hidden]
    return Marks(int(right.sum()), int((~right & (given != UNGROUPED)).sum()))
