from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from clustering.faces.recognisers import BUILTIN, RECOGNISERS
from photoapp.jobs.models import Job


class Recognition(models.Model):
    """Which face models the library uses. There is one row, and regrouping takes turns on it."""

    active = models.CharField(max_length=20, default=BUILTIN.name)
    wanted = models.CharField(max_length=20, default=BUILTIN.name)
    setting = models.TextField(default="unread", help_text="KINDRED_MODELS when last read.")
    problem = models.TextField(blank=True, help_text="Why the better models are not in use.")
    failures = models.PositiveIntegerField(default=0, help_text="Of their download, in a row.")

    def __str__(self) -> str:
        return RECOGNISERS[self.active].title

    @property
    def is_provisional(self) -> bool:
        """The built-in models stand in for better ones that have yet to arrive."""
        return self.active != self.wanted

    @classmethod
    def get(cls) -> "Recognition":
        return cls.objects.get_or_create(pk=1)[0]

    @classmethod
    def take_turn(cls) -> None:
        """Wait until no other transaction is changing who is who, and keep the others waiting."""
        cls.objects.select_for_update().get_or_create(pk=1)


class Reclustering(models.Model):
    """One run of the clustering: what it was asked, and the moves that it proposes."""

    class Method(models.TextChoices):
        AUTO = "auto", "Automatic"
        VLM = "vlm", "Visual language model"
        NCUT = "ncut", "Constrained NCut"

    class State(models.TextChoices):
        COMPUTING = "computing"
        PREVIEW = "preview", "Waiting for you"
        APPLIED = "applied"
        DISCARDED = "discarded"
        ROLLED_BACK = "rolled back"

    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")
    member = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    method = models.CharField(max_length=10, choices=Method, default=Method.AUTO)
    people = models.PositiveIntegerField(null=True, blank=True)
    person = models.ForeignKey("Person", models.PROTECT, null=True, blank=True, related_name="+")
    preview = models.BooleanField(default=False, help_text="Wait for approval before applying.")

    state = models.CharField(max_length=12, choices=State, default=State.COMPUTING)
    created = models.DateTimeField(default=timezone.now)
    as_of = models.DateTimeField(null=True, help_text="When it read the faces, or was applied.")
    move_count = models.PositiveIntegerField(default=0)
    moves = models.BinaryField(default=b"")
    trial = models.JSONField(null=True, help_text="How it did on hidden confirmed faces.")

    def __str__(self) -> str:
        return f"Reclustering {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("reclustering", args=[self.pk])

    @property
    def scope(self) -> dict[str, Any]:
        """The filter for the faces that it regroups."""
        return {"person": self.person.current} if self.person else {}

    @property
    def is_running(self) -> bool:
        return self.state == self.State.COMPUTING and bool(self.job and self.job.is_unfinished)

    @property
    def status(self) -> str:
        """Until it has a result, its job knows how it fares."""
        if self.state == self.State.APPLIED and not self.move_count:
            return "Nothing to change"
        if self.state == self.State.COMPUTING:
            return self.job.get_state_display() if self.job else "Did not finish"
        return self.get_state_display()
