from pathlib import Path

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from photoapp.library.fields import PathField, WallTimeField, printable


class Folder(models.Model):
    """A root that Kindred reads and never changes."""

    path = PathField(unique=True)
    problem = models.TextField(blank=True, help_text="Why the last scan stopped, if it did.")
    scanned = models.DateTimeField(null=True)
    drives = models.JSONField(default=list, help_text="Where drives were mounted inside it.")
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="folders",
        help_text="The member who keeps it private.",
    )

    def __str__(self) -> str:
        return printable(self.path)


class Photo(models.Model):
    """A picture, known by its content wherever its files lie."""

    digest = models.CharField(max_length=64, unique=True, help_text="SHA-256 of the file.")
    first_digest = models.CharField(max_length=64, db_index=True, help_text="Before any edit.")
    sketch = models.BinaryField(db_index=True, help_text="Its pixels, reduced to a few.")
    kind = models.CharField(max_length=10, default="photo")
    name = models.TextField(help_text="The name of the file that it was read from.")
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    turns = models.SmallIntegerField(
        default=0, help_text="Clockwise quarter turns made in Kindred. Size and faces follow them."
    )
    taken = WallTimeField()
    taken_source = models.CharField(max_length=20)
    utc_offset = models.SmallIntegerField(null=True, help_text="Minutes east of UTC.")
    lat = models.FloatField(null=True)
    lon = models.FloatField(null=True)
    caption = models.TextField(blank=True)
    caption_corrected = models.BooleanField(default=False, help_text="It was typed in Kindred.")
    people_hints = models.JSONField(default=list, help_text="Who its tags say is in it somewhere.")
    albums_read = models.JSONField(default=list, help_text="The albums that its files named.")
    keywords = models.JSONField(default=list)
    rating = models.SmallIntegerField(null=True)
    duration = models.FloatField(null=True, help_text="A video's length in seconds.")
    stereo = models.CharField(
        max_length=10,
        blank=True,
        help_text="How a video's frame holds two views: sides or stacked.",
    )
    still = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        related_name="live_clips",
        db_index=False,
        help_text="The Live Photo whose clip this is.",
    )
    damaged = models.BooleanField(default=False, help_text="Only part of it could be decoded.")
    missing = models.BooleanField(default=False, help_text="None of its files is there now.")
    private = models.BooleanField(default=False, help_text="It lies only in private folders.")
    archived = models.BooleanField(default=False, help_text="Left off the timeline.")
    trashed = models.DateTimeField(null=True)
    face_models = models.CharField(max_length=20, help_text="The models that searched it.")
    added = models.DateTimeField(default=timezone.now)
    indexed = models.BooleanField(
        default=False, db_index=True, help_text="Cleared when its date, place or words change."
    )

    class Meta:
        indexes = [
            models.Index(fields=["taken", "id"]),
            # Partial, or SQLite would use it for `still IS NULL` and then sort the whole library.
            models.Index(
                fields=["still"], condition=models.Q(still__isnull=False), name="live_clips"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("photo", args=[self.pk])

    @property
    def version(self) -> str:
        """Changes whenever the pixels do, so that renditions can be cached for good."""
        return f"{self.digest[:23]}{self.turns}{self.stereo}"


class File(models.Model):
    """One place where a photo lies."""

    class Status(models.TextChoices):
        NEW = "new"
        OK = "ok"
        MISSING = "missing"
        UNREADABLE = "unreadable"

    folder = models.ForeignKey(Folder, models.CASCADE, related_name="files")
    directory = PathField()
    name = PathField()
    size = models.PositiveBigIntegerField()
    modified_ns = models.BigIntegerField()
    sidecars = models.BigIntegerField(default=0, help_text="Changes when any of its sidecars does.")
    digest = models.CharField(max_length=64, db_index=True, help_text="SHA-256 when last read.")
    read_size = models.PositiveBigIntegerField(default=0, help_text="Its size when last read.")
    opening = models.BigIntegerField(default=0, help_text="A checksum of its first bytes then.")
    photo = models.ForeignKey(Photo, models.PROTECT, null=True, related_name="files")
    status = models.CharField(max_length=10, choices=Status, default=Status.NEW)
    reason = models.TextField(blank=True, help_text="Why it, or some of its tags, cannot be read.")

    queued = models.BooleanField(default=True, help_text="It is waiting to be read.")
    worker = models.CharField(max_length=32, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["directory", "name"], name="one_row_a_path")]
        indexes = [
            models.Index(
                fields=["worker", "attempts", "id"],
                condition=models.Q(queued=True),
                name="queued_files",
            ),
            models.Index(fields=["folder"], condition=models.Q(reason__gt=""), name="troubles"),
        ]

    def __str__(self) -> str:
        return printable(self.path)

    @property
    def path(self) -> Path:
        return Path(self.directory, self.name)

    @property
    def shown_name(self) -> str:
        return printable(self.name)

    @property
    def shown_directory(self) -> str:
        return printable(self.directory)


class Correction(models.Model):
    """A change of date, caption or rotation, with what it replaced so that it can be undone."""

    member = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    summary = models.TextField()
    made = models.DateTimeField(default=timezone.now)
    undone = models.BooleanField(default=False)
    changes = models.JSONField(help_text="For each photo, its id and its fields before and after.")

    def __str__(self) -> str:
        return self.summary
