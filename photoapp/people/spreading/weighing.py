"""From a verdict to its consequences: faces that move, doubts, and groups that may be one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np
from django.db.models import QuerySet

from clustering import NOBODY, questions
from photoapp.base.batches import update_rows
from photoapp.people.models import Face, Person, comparable_faces
from photoapp.people.moves import UNGROUPED, Move
from photoapp.people.spreading.judge import Judge, read

SURE = 0.9
"""The chance at which a face joins someone, as a suggestion, without a question."""
LEAST_DOUBT = 0.01
LEAST_MATCH = 0.1
RULED_OUT_ODDS = -10.0
"""What a suggested face, which may itself be misplaced, counts against a match of its group."""


@dataclass
class Findings:
    moves: list[Move] = field(default_factory=list)
    doubts: list[tuple[int | None, float, int]] = field(default_factory=list)
    matches: list[tuple[int | None, float, int]] = field(default_factory=list)

    def save_questions(self) -> None:
        update_rows(Face, ["guess", "doubt"], self.doubts)
        update_rows(Person, ["match_id", "match_gain"], self.matches)


def weigh_faces(
    judge: Judge,
    faces: QuerySet[Face],
    unsure: set[tuple[int, int]],
    *,
    attracting: Collection[int],
    releasing: Collection[int],
) -> Findings:
    """Judge unconfirmed faces.

    The `attracting` people gain those that clearly are theirs, and the `releasing` ones lose those
    that cannot be.
    """
    findings, rows = Findings(), read(faces.order_by("pk"))
    if not (verdict := judge.weigh(rows, attracting)):
        return findings
    odds = np.where(verdict.ruled_out, -np.inf, verdict.odds)
    chance = questions.chances(odds, verdict.sizes, judge.strangers)
    people, own = verdict.people.tolist(), verdict.own.copy()

    taken = set()
    likeliest = chance.argmax(axis=1)
    for index in np.argsort(-chance.max(axis=1), kind="stable").tolist():
        row, best = rows[index], likeliest[index]
        seat = row.photo, row.start, best
        is_drawn = people[best] in attracting and chance[index, best] >= SURE
        if is_drawn and best != own[index] and seat not in taken:
            taken.add(seat)
            own[index] = best
            findings.moves.append(Move(row.pk, row.person or UNGROUPED, people[best]))
        elif row.person in releasing and own[index] >= 0 and verdict.ruled_out[index, own[index]]:
            own[index] = NOBODY
            findings.moves.append(Move(row.pk, row.person or UNGROUPED, UNGROUPED))

    askable = ~verdict.ruled_out
    row_of = {row.pk: index for index, row in enumerate(rows)}
    for face, person in unsure:
        if face in row_of:
            askable[row_of[face], verdict.people == person] = False
    guesses, doubts = questions.best_guesses(chance, own, askable)
    for row, guess, doubt in zip(rows, guesses.tolist(), doubts.tolist(), strict=True):
        found = people[guess], round(doubt, 3) if doubt >= LEAST_DOUBT else 0
        if found != (row.guess, row.doubt):
            findings.doubts.append((*found, row.pk))
    return findings


def weigh_groups(judge: Judge, groups: Sequence[int], settled: set[frozenset[int]]) -> Findings:
    """Find whom each unnamed group is likeliest to be."""
    findings = Findings()
    exemplars = read(comparable_faces().filter(exemplar=True, person__in=groups).order_by("person"))
    if not (verdict := judge.weigh(exemplars)):
        return findings
    confirmed = np.array([[row.confirmed] for row in exemplars])
    odds = np.where(verdict.ruled_out, np.where(confirmed, -np.inf, RULED_OUT_ODDS), verdict.odds)
    for own, members in groupby(range(len(exemplars)), key=lambda index: verdict.own[index]):
        if own == NOBODY:
            continue
        group = int(verdict.people[own])
        pooled = odds[list(members)].mean(axis=0, keepdims=True)
        pooled[0, own] = -np.inf
        for pair in settled:
            if group in pair:
                pooled[0, np.isin(verdict.people, list(pair))] = -np.inf
        chance = questions.chances(pooled, verdict.sizes, judge.strangers)[0]
        best = chance.argmax()
        # Joining groups of a and b faces adds 2ab / (a + b) faces' worth of BCubed recall.
        gain = float(chance[best] * 2 / (1 / verdict.sizes[[own, best]].clip(1)).sum())
        if chance[best] >= LEAST_MATCH:
            findings.matches.append((int(verdict.people[best]), gain, group))
        else:
            findings.matches.append((None, 0, group))
    return findings
