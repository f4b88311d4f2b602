from datetime import timedelta
from typing import Self, TypeVar

from django.db import models
from django.utils import timezone


class State(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    PAUSED = "paused", "Waiting for a disk"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class Priority(models.IntegerChoices):
    URGENT = 0, "Runs at once"
    IMPORT = 1, "Takes every worker but one"
    IDLE = 2, "Runs while nothing is being imported"


AnyWork = TypeVar("AnyWork", bound="Work")


class Queue(models.QuerySet[AnyWork]):
    def unfinished(self) -> Self:
        return self.filter(state__in=[State.QUEUED, State.RUNNING])


class Work(models.Model):
    """A row of the queue. The rows are the truth, and Celery messages only point at them."""

    kind = models.CharField(max_length=20)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    worker = models.CharField(max_length=32, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.kind} ({self.state})"

    @property
    def is_unfinished(self) -> bool:
        return self.state in (State.QUEUED, State.RUNNING)


class Task(Work):
    """One stage for one file or photo. It stays once done, as the record of what that has had."""

    subject = models.BigIntegerField(help_text="The id of the file or photo.")
    version = models.PositiveSmallIntegerField(default=0, help_text="Of the stage that did it.")
    basis = models.CharField(max_length=60, blank=True, help_text="What its result rests on.")
    priority = models.SmallIntegerField(choices=Priority)
    rank = models.FloatField(default=0, help_text="The lowest goes first.")
    size = models.IntegerField(default=1, help_text="The steps of progress that are left.")
    reached = models.FloatField(default=0, help_text="The second of a video at which it goes on.")

    objects = Queue["Task"].as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "subject"], name="one_task_a_stage")]
        indexes = [
            models.Index(fields=["state", "kind", "priority", "rank", "id", "size"], name="next_up")
        ]


class Job(Work):
    """One run of a chore, or the progress of a stage's tasks."""

    options = models.JSONField(default=dict)

    stage = models.TextField(blank=True)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)

    created = models.DateTimeField(default=timezone.now)
    stage_started = models.DateTimeField(default=timezone.now)
    finished = models.DateTimeField(null=True)

    objects = Queue["Job"].as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["kind"], condition=models.Q(state="running"), name="one_running_job_a_kind"
            )
        ]
        indexes = [models.Index(fields=["state"], name="job_states")]

    @property
    def seconds(self) -> float:
        """How long it has taken, waiting included."""
        return ((self.finished or timezone.now()) - self.created).total_seconds()

    @property
    def idle_seconds(self) -> float:
        """How long ago it finished."""
        return abs(timezone.now() - self.finished).total_seconds() if self.finished else 0

    @property
    def time_left(self) -> timedelta | None:
        """How long the current stage still needs, at its pace so far."""
        if not 0 < self.done < self.total:
            return None
        return (timezone.now() - self.stage_started) * ((self.total - self.done) / self.done)
