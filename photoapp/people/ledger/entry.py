"""Making a decision: its statements, checked against the earlier ones."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Any

from photoapp.accounts.models import Member
from photoapp.people.exclusions import predating
from photoapp.people.ledger.replay import Standing, lineage, merge_links, standings
from photoapp.people.ledger.restate import restate
from photoapp.people.models import Constraint, Decision, Edit, Face, Person
from photoapp.people.moves import Move, merges, turn
from photoapp.people.spreading.nearby import spread
from photoapp.people.summaries import refresh_people

Kind = Constraint.Kind


class Contradiction(Exception):
    """An answer disagrees with earlier decisions, and nothing was changed."""

    def __init__(self, summary: str, decision_ids: set[int], face_ids: set[int]) -> None:
        self.summary, self.decision_ids, self.face_ids = summary, decision_ids, face_ids


class Entry:
    """A decision that is being written. Faces are given by id."""

    def __init__(self, decision: Decision) -> None:
        self.decision = decision
        self.contradicted: set[int] = set()
        self.disputed_faces: set[int] = set()
        self.attracts = True
        """Whether similar faces follow it."""
        self.moves: list[Move] = []
        """What it did, once it is made."""
        self._merged = merges()
        self._left: Person | None = None

    def set_apart(self, group: Person | None) -> None:
        """Its faces are taken out of this unnamed group, and none follows them unseen."""
        self._left, self.attracts = group, False

    def confirm(self, faces: Sequence[int], person: Person) -> None:
        for face, standing in standings(faces).items():
            if not self._same(standing.person, person):
                if not (self._left and self._same(standing.person, self._left)):
                    self._dispute(standing.confirmed_by, face)
                for decision in self._rejections(standing, person):
                    self._dispute(decision, face)
            self._dispute(standing.dismissed_by, face)
        unconfirmed = Face.objects.filter(pk__in=faces, confirmed=False)
        for face in predating(person.current.born, unconfirmed):
            self.dispute_edit(person.current, "born", face)
        self._state(Kind.IS, [(face, person.pk) for face in faces])

    def reject(self, faces: Sequence[int], person: Person) -> None:
        pairs = {(face, person.pk) for face in faces}
        for face, standing in standings(faces).items():
            if self._same(standing.person, person):
                self._dispute(standing.confirmed_by, face)
            # It may have been confirmed as someone who has since been merged with this person.
            pairs |= {(face, was) for was in standing.ever_confirmed_as if self._same(was, person)}
        self._state(Kind.IS_NOT, sorted(pairs))

    def dismiss(self, faces: Sequence[int]) -> None:
        for face, standing in standings(faces).items():
            self._dispute(standing.confirmed_by, face)
        self._state(Kind.NOT_A_FACE, [(face, None) for face in faces])

    def merge(self, absorbed: Person, kept: Person) -> None:
        absorbed, kept = absorbed.current, kept.current
        if absorbed == kept:
            return
        for one, other in ((absorbed, kept), (kept, absorbed)):
            apart = Constraint.objects.in_force().filter(
                person__in=one.with_aliases(), other__in=other.with_aliases(), kind=Kind.APART
            )
            self.contradicted |= set(apart.values_list("decision", flat=True))
            doubted = one.faces.filter(confirmed=True, rejected__isnull=False)
            for face, standing in standings(doubted.values_list("pk", flat=True)).items():
                for decision in self._rejections(standing, other):
                    self._dispute(decision, face)
        self.edit(absorbed, merged_into=kept.pk)

    def separate(self, first: Person, second: Person) -> None:
        if first.current == second.current:
            links = merge_links()
            joined = second if first.pk in lineage(links, second.pk) else first
            if joined.pk in links:
                self._dispute(links[joined.pk][1])
                self.edit(joined, merged_into=None)
        self.decision.constraints.create(kind=Kind.APART, person=first, other=second)

    def unsure(self, faces: Sequence[int], person: Person | None, other: Person | None) -> None:
        about: Sequence[int | None] = faces or [None]
        pairs = [(face, person.pk if person else None) for face in about]
        self._state(Kind.UNSURE, pairs, other=other)

    def edit(self, person: Person, **values: Any) -> None:
        Edit.objects.bulk_create(
            Edit(decision=self.decision, person=person, field=field, value=value)
            for field, value in values.items()
        )

    def set_birth(self, person: Person, born: date | None) -> None:
        early = predating(born, person.faces.filter(confirmed=True))
        for face, standing in standings(early).items():
            self._dispute(standing.confirmed_by, face)
        self.edit(person, born=born)

    def dispute_edit(self, person: Person, field: str, face: int | None = None) -> None:
        """Disagree with the decision that gave this field of the person its value."""
        edit = person.edits.filter(field=field, decision__undone=None).latest("pk")
        self._dispute(edit.decision_id, face)

    def _state(self, kind: str, pairs: list[tuple[int | None, int | None]], **more: Any) -> None:
        Constraint.objects.bulk_create(
            Constraint(decision=self.decision, kind=kind, face_id=face, person_id=person, **more)
            for face, person in pairs
        )

    def _same(self, person_id: int | None, person: Person) -> bool:
        return self._merged.get(person_id or 0, person_id) == person.current.pk

    def _rejections(self, standing: Standing, person: Person) -> list[int]:
        return [by for who, by in standing.rejected_by.items() if self._same(who, person)]

    def _dispute(self, decision: int | None, face: int | None = None) -> None:
        if decision and decision != self.decision.pk:
            self.contradicted.add(decision)
            self.disputed_faces |= {face} if face else set()


@contextmanager
def decide(
    member: Member | None,
    summary: str = "",
    *,
    source: str = Decision.Source.ANSWER,
    overrule: bool = False,
) -> Iterator[Entry]:
    """Record a decision, whole or not at all. Nothing else regroups faces while it is open.

    Raises `Contradiction` if it disagrees with earlier decisions, unless it may `overrule` them.
    """
    with turn():
        entry = Entry(Decision.objects.create(member=member, source=source, summary=summary))
        yield entry
        if entry.contradicted and not overrule:
            raise Contradiction(entry.decision.summary, entry.contradicted, entry.disputed_faces)
        entry.decision.save()
        entry.moves, people = restate(entry.decision)
        if source == Decision.Source.TAG:
            # Tags arrive by the thousand, and the grouping that follows an import spreads them.
            refresh_people(people)
        else:
            entry.moves += spread(entry.decision, people, attract=entry.attracts, release=True)
