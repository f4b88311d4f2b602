from django.db import models

from photoapp.library.models import Photo


class Word(models.Model):
    """A folded word that finds a photo, alone or with the words that follow it."""

    photo = models.ForeignKey(Photo, models.CASCADE, related_name="+")
    # Bytes sort alike in every database, so the words with one beginning lie together.
    spelling = models.BinaryField()

    class Meta:
        indexes = [models.Index(fields=["spelling", "photo"])]

    def __str__(self) -> str:
        return bytes(self.spelling).decode()


class Label(models.Model):
    """A place or keyword as it is written, for the search box to suggest."""

    class Kind(models.TextChoices):
        TOWN = "town"
        CITY = "city"
        REGION = "region"
        COUNTRY = "country"
        KEYWORD = "keyword"

    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField()
    key = models.TextField(help_text="Its folded words, each after a space.")
    photos = models.ManyToManyField(Photo, related_name="labels")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "text"], name="label_once")]

    def __str__(self) -> str:
        return self.text
