from django.db import models

from photoapp.library.fields import PathField, printable


class Backups(models.Model):
    """Where the nightly backups go, and how they have fared. There is one row."""

    folder = PathField(default="", help_text="For full backups. Without it, only copies are made.")
    paused = models.BooleanField(default=False, help_text="Since a restore, until it is saved.")
    tried = models.DateTimeField(null=True, help_text="When the nightly job last ran.")
    problem = models.TextField(blank=True, help_text="Why it failed, if it did.")
    last_copy = models.DateTimeField(null=True, help_text="Of the database, inside the home.")
    last_full = models.DateTimeField(null=True, help_text="Nightly, or made by the command.")

    def __str__(self) -> str:
        return printable(self.folder)

    @classmethod
    def get(cls) -> "Backups":
        return cls.objects.get_or_create(pk=1)[0]

    @classmethod
    def note(cls, **values: object) -> None:
        cls.objects.update_or_create(pk=1, defaults=values)
