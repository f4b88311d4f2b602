"""Taking a decision back, and reinstating it."""

from datetime import datetime

from django.utils import timezone

from photoapp.accounts.models import Member
from photoapp.people.ledger.restate import restate
from photoapp.people.models import Decision
from photoapp.people.moves import move_suggestions, people_in, reverse, turn, unpack
from photoapp.people.spreading.nearby import spread


def undo(decision: Decision, member: Member | None) -> None:
    _set_undone(decision, timezone.now(), member)


def redo(decision: Decision) -> None:
    _set_undone(decision, None, None)


@turn()
def _set_undone(decision: Decision, when: datetime | None, member: Member | None) -> None:
    not_yet = Decision.objects.filter(pk=decision.pk, undone__isnull=when is not None)
    if not not_yet.update(undone=when, undone_by=member):
        return
    decision.refresh_from_db()
    regrouping = reverse(unpack(decision.moves)) if when else unpack(decision.moves)
    moves, people = restate(decision)
    moves += move_suggestions(regrouping)
    spread(decision, people | people_in(moves) | people_in(regrouping), attract=False)
