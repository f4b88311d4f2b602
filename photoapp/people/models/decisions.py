"""What people have said. These rows are the truth: they are added, and never changed by a job."""

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone


class Decision(models.Model):
    """One entry of the history: a thing that someone said, at one time, undone as a whole."""

    class Source(models.TextChoices):
        ANSWER = "answer", "Given in Kindred"
        TAG = "tag", "Read from a file's face tags"

    member = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    source = models.CharField(max_length=10, choices=Source, default=Source.ANSWER)
    summary = models.TextField()
    made = models.DateTimeField(default=timezone.now)
    undone = models.DateTimeField(null=True)
    undone_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )

    def __str__(self) -> str:
        return self.summary


class Statements(models.QuerySet["Constraint"]):
    def in_force(self) -> "Statements":
        return self.filter(decision__undone=None)


class Constraint(models.Model):
    """One statement about identity. Of two that disagree about a face, the later holds.

    Faces are tied to people, not to each other, so 5,000 confirmed faces are 5,000 rows. That two
    faces in one photo differ needs no row at all.
    """

    class Kind(models.TextChoices):
        IS = "is", "The face is the person"
        IS_NOT = "is not", "The face is not the person"
        NOT_A_FACE = "not a face"
        APART = "apart", "The two people differ"
        UNSURE = "unsure", "Asked, and not known"

    decision = models.ForeignKey(Decision, models.PROTECT, related_name="constraints")
    kind = models.CharField(max_length=10, choices=Kind)
    face = models.ForeignKey("Face", models.PROTECT, null=True, related_name="constraints")
    person = models.ForeignKey("Person", models.PROTECT, null=True, related_name="constraints")
    other = models.ForeignKey("Person", models.PROTECT, null=True, related_name="+")

    objects = Statements.as_manager()

    class Meta:
        indexes = [models.Index(fields=["kind", "person"])]

    def __str__(self) -> str:
        return self.get_kind_display()


class Edit(models.Model):
    """A new value for one field of a person. The latest one in force holds."""

    decision = models.ForeignKey(Decision, models.PROTECT, related_name="edits")
    person = models.ForeignKey("Person", models.PROTECT, related_name="edits")
    field = models.CharField(max_length=20, db_index=True)
    value = models.JSONField(null=True, encoder=DjangoJSONEncoder)

    def __str__(self) -> str:
        return f"{self.field} = {self.value}"
