from datetime import timedelta

from django.db import models
from django.utils import timezone


class Jobs(models.QuerySet["Job"]):
    def unfinished(self) -> "Jobs":
        return self.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING])


class Job(models.Model):
    """A piece of background work. This row is the queue; Celery messages only point at it."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    kind = models.CharField(max_length=20)
    options = models.JSONField(default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    worker = models.CharField(max_length=32, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    stage = models.TextField(blank=True)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)
    stage_started = models.DateTimeField(default=timezone.now)
    finished = models.DateTimeField(null=True)

    objects = Jobs.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["kind"], condition=models.Q(state="running"), name="one_running_job_a_kind"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} ({self.state})"

    @property
    def is_unfinished(self) -> bool:
        return self.state in (self.State.QUEUED, self.State.RUNNING)

    @property
    def seconds(self) -> float:
        """How long it has taken, waiting included."""
        return ((self.finished or timezone.now()) - self.created).total_seconds()

    @property
    def idle_seconds(self) -> float:
        """How long ago it finished."""
        return (timezone.now() - self.finished).total_seconds() if self.finished else 0

    @property
    def time_left(self) -> timedelta | None:
        """How long the current stage still needs, at its pace so far."""
        if not 0 < self.done < self.total:
            return None
        return (timezone.now() - self.stage_started) * ((self.total - self.done) / self.done)
