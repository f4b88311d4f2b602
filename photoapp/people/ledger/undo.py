"""Taking a decision back, and reinstating it."""

from datetime import datetime

from django.utils import timezone

from photoapp.accounts.models import Member
from photoapp.people.ledger.restate import restate
from photoapp.people.models import Decision
from photoapp.people.moves import turn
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
    _, people = restate(decision)
    spread(decision, people, attract=False, release=False)
