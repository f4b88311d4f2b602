"""What background work is made of. The list itself is named by the setting SCHEDULE."""

import math
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from django.conf import settings
from django.db.models import Model, QuerySet
from django.utils.module_loading import import_string

from photoapp.base.errors import Refusal
from photoapp.jobs.models import Priority, Task

SHIFT_SECONDS = 60
"""The most work on a video that a crash can cost."""
CHECK_SECONDS = 1

Subject = TypeVar("Subject", bound=Model)
Result = TypeVar("Result")


class Need(NamedTuple):
    """A subject's call for a stage. The fields are those of `Task`."""

    subject: int
    basis: str = ""
    """The stage is done again when this differs or, if it is empty, at every change."""
    rank: float = 0
    size: int = 1


class Shift:
    """One stretch of work on one subject. Long work stops when told to, and goes on in the next."""

    def __init__(self, task: Task, must_give_way: Callable[[Task], bool]) -> None:
        self.task, self.start, self.stop = task, task.reached, math.inf
        self._must_give_way = must_give_way
        self._began = self._checked = time.monotonic()

    def check_claim(self) -> None:
        """Raises if the task was taken away. Call this before leaving anything on the disk."""
        self._must_give_way(self.task)

    def is_over(self, reached: float) -> bool:
        """Call this often, with the second of the video that the work has reached."""
        now = time.monotonic()
        if now - self._checked < CHECK_SECONDS:
            return False
        self._checked = now
        if now - self._began >= SHIFT_SECONDS or self._must_give_way(self.task):
            self.stop = reached
        return self.stop < math.inf


@dataclass(frozen=True)
class Steps(Generic[Subject, Result]):
    """How a stage is done."""

    title: str
    subjects: QuerySet[Subject]
    prepare: Callable[[Subject, Shift], Result]
    """The slow part. It writes no row."""
    store: Callable[[dict[Subject, Result]], None] = lambda results: None
    """Called for a batch, in the transaction that marks it as done."""
    fail: Callable[[Subject, Refusal], None] = lambda subject, reason: None
    needs: Callable[[QuerySet[Any]], Iterable[Need]] | None = None
    """Which of some changed photos call for it. Without this, its tasks are requested by name."""
    batch: int = 1
    parallel: bool = False


@dataclass(frozen=True)
class Stage:
    """Work on each file or photo. Raising its version has all that it did done again."""

    name: str
    steps: Steps[Any, Any]
    version: int
    priority: Priority
    in_scan: bool = True
    """Whether the `scan` command waits for it."""


@dataclass(frozen=True)
class Chore:
    """Work on the library as a whole. One job of it runs at a time, and at once."""

    name: str
    run: Callable[..., object]
    """Called with a `Progress`, and the job's options."""
    is_due: Callable[[], bool] = lambda: False
    """For a chore that a server starts by itself."""


def everything() -> dict[str, Stage | Chore]:
    return {entry.name: entry for entry in import_string(settings.SCHEDULE)}


def stages() -> dict[str, Stage]:
    return {name: entry for name, entry in everything().items() if isinstance(entry, Stage)}


def chores() -> dict[str, Chore]:
    return {name: entry for name, entry in everything().items() if isinstance(entry, Chore)}
