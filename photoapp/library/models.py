from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone

from photoapp.base.batches import batched
from photoapp.jobs import tasks
from photoapp.jobs.schedule import Need
from photoapp.library.fields import PathField, WallTimeField, printable

IMPORT_STAGE = "import"


class Audience(NamedTuple):
    """Who may see a photo. A private one with no owner is held for an admin who is yet to come."""

    private: bool
    owner_id: int | None

    def q(self, path: str = "") -> models.Q:
        return models.Q(**{f"{path}private": self.private, f"{path}owner": self.owner_id})


FAMILY = Audience(private=False, owner_id=None)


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
    added_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )

    def __str__(self) -> str:
        return printable(self.path)

    @property
    def audience(self) -> Audience:
        return Audience(self.owner_id is not None, self.owner_id)

    @property
    def has_entries(self) -> bool:
        """The mount point of an unplugged drive has none."""
        return any(Path(self.path).glob("*"))


class Photo(models.Model):
    """A picture, known by its content wherever its files lie.

    Each audience has its own row for one content, so nothing said of one can reach another.
    """

    digest = models.CharField(max_length=64, help_text="SHA-256 of the file.")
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
    legacy = models.JSONField(default=dict, help_text="What files said that are now forgotten.")
    keywords = models.JSONField(default=list)
    rating = models.SmallIntegerField(null=True)
    duration = models.FloatField(null=True, help_text="A video's length in seconds.")
    stereo = models.CharField(
        max_length=10,
        blank=True,
        help_text="How a video's frame holds two views: sides or stacked.",
    )
    top = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        related_name="+",
        db_index=False,
        help_text="The photo under which it is stacked.",
    )
    damaged = models.BooleanField(default=False, help_text="Only part of it could be decoded.")
    missing = models.BooleanField(default=False, help_text="None of its files is there now.")
    private = models.BooleanField(default=False, help_text="Only its owner sees it.")
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )
    archived = models.BooleanField(default=False, help_text="Left off the timeline.")
    trashed = models.DateTimeField(null=True)
    added = models.DateTimeField(default=timezone.now)
    changed = models.BooleanField(default=True, help_text="The stages have yet to hear of it.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "digest",
                "private",
                Coalesce("owner", 0, output_field=models.BigIntegerField()),
                name="one_photo_an_audience",
            )
        ]
        indexes = [
            models.Index(fields=["taken", "id"]),
            models.Index(fields=["owner"], condition=models.Q(private=True), name="private_photos"),
            # Partial, or SQLite would use it for `top IS NULL` and then sort the whole library.
            models.Index(fields=["top"], condition=models.Q(top__isnull=False), name="stacked"),
            models.Index(fields=["id"], condition=models.Q(changed=True), name="changed_photos"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def audience(self) -> Audience:
        return Audience(self.private, self.owner_id)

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

    class Role(models.TextChoices):
        RAW = "raw", "The RAW file of a JPEG"
        CLIP = "clip", "The clip of a Live Photo"

    folder = models.ForeignKey(Folder, models.CASCADE, related_name="files")
    directory = PathField()
    name = PathField()
    size = models.PositiveBigIntegerField()
    modified_ns = models.BigIntegerField()
    sidecars = models.BigIntegerField(default=0, help_text="Changes when any of its sidecars does.")
    digest = models.CharField(max_length=64, db_index=True, help_text="SHA-256 when last read.")
    read_size = models.PositiveBigIntegerField(default=0, help_text="Its size when last read.")
    opening = models.BigIntegerField(null=True, help_text="A checksum of its first bytes then.")
    blanks = models.SmallIntegerField(null=True, help_text="Its sampled blocks of zeros then.")
    photo = models.ForeignKey(Photo, models.PROTECT, null=True, related_name="files")
    status = models.CharField(max_length=10, choices=Status, default=Status.NEW)
    reason = models.TextField(blank=True, help_text="Why it, or some of its tags, cannot be read.")

    vanished = models.DateTimeField(null=True, help_text="When it was last found to be missing.")
    facts = models.JSONField(default=dict, help_text="What it and its sidecars say of the photo.")

    live_id = models.CharField(max_length=36, blank=True, help_text="Shared by a Live Photo's two.")
    stack = models.ForeignKey(
        Photo, models.SET_NULL, null=True, related_name="stacked_files", help_text="Its top."
    )
    role = models.CharField(max_length=10, choices=Role, blank=True, help_text="In that stack.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["directory", "name"], name="one_row_a_path")]
        indexes = [
            models.Index(fields=["folder"], condition=models.Q(reason__gt=""), name="troubles"),
            models.Index(
                fields=["live_id"], condition=models.Q(live_id__gt=""), name="live_halves"
            ),
        ]

    def __str__(self) -> str:
        return printable(self.path)

    @property
    def path(self) -> Path:
        return Path(self.directory, self.name)

    @property
    def is_waiting(self) -> bool:
        return tasks.waiting(IMPORT_STAGE).filter(subject=self.pk).exists()

    @property
    def shown_name(self) -> str:
        return printable(self.name)

    @property
    def shown_directory(self) -> str:
        return printable(self.directory)


def mark_missing(files: models.QuerySet[File]) -> None:
    tasks.of(IMPORT_STAGE).filter(subject__in=files).delete()
    files.update(status=File.Status.MISSING, reason="", vanished=timezone.now())


def queue_reading(file_ids: Iterable[int]) -> None:
    """Everyone sees the progress, so it does not count private files."""
    for ids in batched(file_ids):
        private = File.objects.filter(
            models.Q(folder__owner__isnull=False) | models.Q(photo__private=True), pk__in=ids
        )
        unseen = set(private.values_list("pk", flat=True))
        tasks.request(IMPORT_STAGE, (Need(pk, size=int(pk not in unseen)) for pk in ids))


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


class WayBack(models.Model):
    """What one Undo button does, after a change to a selection."""

    member = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    address = models.TextField()
    steps = models.JSONField()

    def __str__(self) -> str:
        return self.address
