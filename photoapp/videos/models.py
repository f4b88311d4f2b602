from django.db import models

from photoapp.library.models import Photo


class Clip(models.Model):
    """The moving pictures of a video or a motion photo, and the state of the work on them."""

    class Urgency(models.IntegerChoices):
        NONE = 0, "No copy is waiting to be made"
        LIVE = 1, "It only brings a photo to life"
        VIDEO = 2
        AWAITED = 3, "Someone wants to watch it"

    photo = models.OneToOneField(Photo, models.CASCADE, primary_key=True, related_name="clip")
    offset = models.PositiveBigIntegerField(default=0, help_text="Where in the file it starts.")
    browser_type = models.CharField(max_length=20, blank=True, help_text="If browsers play it.")
    paused_until = models.DateTimeField(null=True, help_text="A disk was away or full.")

    searched_for = models.CharField(max_length=60, blank=True, help_text="Version and models.")
    searched_until = models.FloatField(default=0, help_text="Where that search goes on.")
    search_attempts = models.PositiveSmallIntegerField(default=0)

    copy_urgency = models.SmallIntegerField(choices=Urgency, default=Urgency.NONE, db_index=True)
    copy_attempts = models.PositiveSmallIntegerField(default=0)
    copy_problem = models.TextField(blank=True, help_text="Why no copy can be made.")

    class Meta:
        indexes = [
            models.Index(fields=["photo"], condition=models.Q(copy_problem__gt=""), name="no_copy")
        ]

    def __str__(self) -> str:
        return f"Clip of {self.photo}"

    @property
    def plays_as_it_is(self) -> bool:
        return bool(self.browser_type) and not self.photo.stereo


class LiveHalf(models.Model):
    """The still or the clip of an iPhone's Live Photo. They arrive in either order."""

    photo = models.OneToOneField(Photo, models.CASCADE, primary_key=True, related_name="+")
    identifier = models.CharField(max_length=36, db_index=True)

    def __str__(self) -> str:
        return self.identifier
