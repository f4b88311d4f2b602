from django.db import models
from django.db.models import Q
from django.urls import reverse

from photoapp.formats.geometry import Box
from photoapp.library.models import Photo
from photoapp.people.models.person import PASSERS_BY, Person
from photoapp.people.models.recognition import Recognition


class Face(models.Model):
    """One appearance of someone in a photo."""

    class Origin(models.TextChoices):
        DETECTED = "detected"
        DRAWN = "drawn", "Drawn in Kindred or in another program"
        UNSEEN = "unseen", "In the photo, with no face to see"

    class Grouping(models.IntegerChoices):
        NEW = 0
        PLACED = 1, "Fitted to the groups of its day"
        CLUSTERED = 2, "Part of a full clustering"

    photo = models.ForeignKey(Photo, models.CASCADE, related_name="faces")
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.DETECTED)
    x = models.FloatField()
    y = models.FloatField()
    w = models.FloatField()
    h = models.FloatField()
    start = models.FloatField(null=True, help_text="In a video, the second at which it appears.")
    end = models.FloatField(null=True)
    glimpses = models.JSONField(
        null=True, help_text="In a video, [second, x, y, w, h] of its best views, the best first."
    )

    model = models.CharField(max_length=20, blank=True, help_text="What made the vector.")
    quality = models.FloatField(default=0)
    grouping = models.SmallIntegerField(choices=Grouping, default=Grouping.NEW, db_index=True)

    person = models.ForeignKey(
        "Person", models.PROTECT, null=True, related_name="faces", db_index=False
    )
    # These three restate the face's constraints.
    confirmed = models.BooleanField(default=False)
    dismissed = models.BooleanField(default=False, help_text="Not a face.")
    rejected = models.JSONField(null=True, help_text="The people whom it is not.")

    # What the review knows of it.
    exemplar = models.BooleanField(default=False, help_text="It helps to stand for its person.")
    guess = models.BigIntegerField(null=True, help_text="The person most worth asking about.")
    doubt = models.FloatField(default=0, help_text="The errors that asking should fix.")

    vector = models.BinaryField(default=b"")

    class Meta:
        indexes = [
            models.Index(fields=["person", "confirmed", "photo"]),
            models.Index(fields=["person"], condition=Q(exemplar=True), name="exemplars"),
            models.Index(fields=["person"], condition=Q(rejected__isnull=False), name="rejected"),
            models.Index(fields=["guess", "doubt"]),
            models.Index(fields=["doubt"]),
        ]

    def __str__(self) -> str:
        return f"Face {self.pk}"

    @property
    def box(self) -> Box:
        """On the upright picture."""
        return Box(self.x, self.y, self.w, self.h)

    @box.setter
    def box(self, box: tuple[float, ...]) -> None:
        self.x, self.y, self.w, self.h = map(float, box)

    @property
    def portrait_url(self) -> str:
        return f"{reverse('portrait', args=[self.pk])}?v={self.photo.version}"


class Chip(models.Model):
    """A face's aligned crop, which SIFT and mutual information compare."""

    face = models.OneToOneField(Face, models.CASCADE, primary_key=True)
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return f"Chip of face {self.pk}"


class PairEvidence(models.Model):
    """What comparing two chips showed, kept so that it is worked out once."""

    pk = models.CompositePrimaryKey("first_id", "second_id")
    first = models.ForeignKey(Face, models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(Face, models.CASCADE, related_name="+")
    version = models.CharField(max_length=40)
    record = models.BinaryField()

    def __str__(self) -> str:
        return f"Evidence on faces {self.first_id} and {self.second_id}"


def comparable_faces() -> models.QuerySet[Face]:
    """Vectors of two models are never compared, so these are the active model's.

    A passer-by is left out, since whoever joined them would be ignored unseen.
    """
    faces = Face.objects.filter(model=Recognition.get().active, dismissed=False)
    return faces.exclude(person__in=Person.objects.filter(PASSERS_BY))
