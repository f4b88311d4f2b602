"""One date given to several photos, which keep their order."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from photoapp.base.errors import Refusal
from photoapp.formats.dates import is_possible

SECOND = timedelta(seconds=1)
LAST_SECOND = time(23, 59, 59)


@dataclass(frozen=True)
class NewDate:
    day: date
    clock: time | None = None
    """Without it, each photo keeps its own time as far as the order allows."""
    shift: bool = False
    """For a camera whose clock was wrong: the earliest gets the date, and the rest follow."""

    def replacing(self, taken: Iterable[datetime]) -> dict[datetime, datetime]:
        """What each of these moments becomes."""
        old = sorted(set(taken))
        wished = [datetime.combine(self.day, self.clock or moment.time()) for moment in old]
        _check(wished[0])  # Before a sum can run off the calendar.
        if self.shift:
            new = [wished[0] + (moment - old[0]) for moment in old]
            _check(new[-1])
        else:
            new = _rising(wished, self.day)
        return dict(zip(old, new, strict=True))


def _rising(wished: list[datetime], day: date) -> list[datetime]:
    """Each at least a second after the one before, and early enough for the rest to fit the day."""
    end = datetime.combine(day, LAST_SECOND)
    moments: list[datetime] = []
    for following, wish in zip(reversed(range(len(wished))), wished, strict=True):
        soonest = moments[-1] + SECOND if moments else wish
        moments.append(min(max(wish, soonest), end - following * SECOND))
    if moments[0].date() != day:
        raise Refusal("A day has too few seconds to keep so many photos in order.")
    return moments


def _check(taken: datetime) -> None:
    if not is_possible(taken):
        raise Refusal(f"No photo can have been taken in the year {taken.year}.")
