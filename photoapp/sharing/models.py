from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as format_date

from photoapp.accounts.models import Member, new_token
from photoapp.albums.models import TITLE_LENGTH, Album
from photoapp.base.errors import Refusal
from photoapp.people.models import Person

LAPSED: dict[str, str] = {
    Member.Lapse.DEMOTED: "It ended when {} was made a viewer.",
    Member.Lapse.CLOSED: "It ended when {}’s account was closed.",
}
ALBUM_DELETED = "Its album was deleted. It works again if the album is brought back."


class ShareLink(models.Model):
    """An address at which people outside the family see one album, or one person's photos."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    creator = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    album = models.ForeignKey(Album, models.CASCADE, null=True, related_name="+")
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")
    title = models.CharField(max_length=TITLE_LENGTH, default="Shared photos")
    password = models.CharField(max_length=128, blank=True, help_text="Hashed.")
    last_day = models.DateField(null=True, blank=True)
    shows_names = models.BooleanField(default=False)
    shows_places = models.BooleanField(default=False)
    gives_originals = models.BooleanField(default=False)
    revoked = models.BooleanField(default=False)
    earlier_lapses = models.PositiveIntegerField(
        default=0, help_text="How many its maker had when it was made. The next one ends it."
    )

    def __str__(self) -> str:
        return self.title

    def save(self, **options: Any) -> None:
        if self._state.adding:
            self.earlier_lapses = len(self.creator.lapses)
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("shared", args=[self.token])

    @property
    def subject(self) -> Album | Person:
        subject = self.person.current if self.person else self.album
        assert subject
        return subject

    @property
    def subject_address(self) -> str:
        return reverse("album" if self.album_id else "person", args=[self.subject.pk])

    @property
    def ending(self) -> str:
        """Why the link no longer works. It is empty for as long as it does."""
        if self.album and self.album.private and self.album.creator_id != self.creator_id:
            return "Its album’s owner has taken the album back."
        if self.revoked:
            return "It was revoked."
        if lapse := self.creator.lapse_after(self.earlier_lapses):
            return LAPSED[lapse].format(self.creator)
        if self.last_day and self.last_day < timezone.localdate():
            return f"Its last day was {format_date(self.last_day, 'j F Y')}."
        return ALBUM_DELETED if self.album and self.album.deleted else ""

    @property
    def rests_with_album(self) -> bool:
        return self.ending == ALBUM_DELETED

    def revoke(self) -> None:
        self.revoked = True
        self.save(update_fields=["revoked"])

    def restore(self) -> None:
        """Undo the revocation, if nothing else has ended the link."""
        self.revoked = False
        if self.ending and not self.rests_with_album:
            raise Refusal(f"That link cannot be brought back. {self.ending}")
        self.save(update_fields=["revoked"])


@receiver(post_save, sender=Album)
def end_links_of_others(instance: Album, **_: Any) -> None:
    """Else they would revive when an album that was taken back is shown to the family again."""
    if instance.private:
        links = ShareLink.objects.filter(album=instance).exclude(creator=instance.creator_id)
        links.update(revoked=True)
