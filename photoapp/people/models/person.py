from django.db import models

SET_ASIDE = models.Q(hidden=True) | models.Q(ignored=True)
PASSERS_BY = models.Q(ignored=True, size__lt=3)
"""Strangers who were hardly seen. A face that resembles one is likelier to be a relative's."""


class People(models.QuerySet["Person"]):
    def current(self) -> "People":
        return self.filter(merged_into=None)

    def named(self) -> "People":
        return self.current().filter(name_key__gt="")

    def wanting_a_name(self) -> "People":
        return self.filter(name="", ignored=False, hidden=False, size__gt=0)

    def ranked(self) -> "People":
        """Those with faces: the named first, and then by size."""
        unnamed = models.Case(models.When(name="", then=1), default=0)
        return self.filter(size__gt=0).order_by(unnamed, "-size", "pk")

    def with_portraits(self) -> "People":
        return self.select_related("portrait__photo").defer("portrait__vector")


class Person(models.Model):
    """Someone whose faces are grouped, with a name or still without.

    Only the id is the truth here: it is the person's address, so rows are never deleted. The
    first fields restate the latest edits, and the rest sum up the faces.
    """

    name = models.CharField(max_length=200, blank=True)
    name_key = models.TextField(blank=True, db_index=True)
    born = models.DateField(null=True)
    hidden = models.BooleanField(default=False, help_text="Left off the People page.")
    ignored = models.BooleanField(default=False, help_text="A stranger: never asked about.")
    cover = models.ForeignKey("Face", models.SET_NULL, null=True, related_name="+")
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, related_name="merged")

    size = models.PositiveIntegerField(default=0, db_index=True)  # In photos, not faces.
    confirmed_size = models.PositiveIntegerField(default=0)
    portrait = models.ForeignKey("Face", models.SET_NULL, null=True, related_name="+")

    # What the review knows of them.
    match = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    match_gain = models.FloatField(default=0, db_index=True)
    unsettled_by = models.ForeignKey(
        "Decision",
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="An answer that has yet to spread through the whole library.",
    )

    is_private = False
    """Whether the counts and portrait were filled in from one member's private photos."""

    objects = People.as_manager()

    class Meta:
        verbose_name_plural = "people"

    def __str__(self) -> str:
        return self.name or "Unnamed person"

    @property
    def suggested_size(self) -> int:
        return self.size - self.confirmed_size

    @property
    def has_suggested_portrait(self) -> bool:
        return bool(self.name and self.portrait and not self.portrait.confirmed)

    @property
    def current(self) -> "Person":
        """Whom this address means today."""
        return self.merged_into or self

    def with_aliases(self) -> People:
        """Themselves, and those who were merged into them."""
        return Person.objects.filter(models.Q(pk=self.pk) | models.Q(merged_into=self))
