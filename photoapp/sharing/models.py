from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from photoapp.accounts.models import Member, new_token
from photoapp.albums.models import TITLE_LENGTH, Album
from photoapp.people.models import Person


class ShareLinks(models.QuerySet["ShareLink"]):
    def working(self) -> "ShareLinks":
        """A link also ends with its album, and with its maker's right to share."""
        return self.filter(
            Q(last_day=None) | Q(last_day__gte=timezone.localdate()),
            Q(album=None) | Q(album__deleted=False),
            ~Q(creator__role=Member.Role.VIEWER),
            creator__is_active=True,
            revoked=False,
        )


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

    objects = ShareLinks.as_manager()

    def __str__(self) -> str:
        return self.title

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
