from django.db import models

from photoapp.library.models import Photo


class Clip(models.Model):
    """The moving pictures of a video or a motion photo."""

    photo = models.OneToOneField(Photo, models.CASCADE, primary_key=True, related_name="clip")
    offset = models.PositiveBigIntegerField(default=0, help_text="Where in the file it starts.")
    browser_type = models.CharField(max_length=20, blank=True, help_text="If browsers play it.")

    def __str__(self) -> str:
        return f"Clip of {self.photo}"

    @property
    def plays_as_it_is(self) -> bool:
        return bool(self.browser_type) and not self.photo.stereo
