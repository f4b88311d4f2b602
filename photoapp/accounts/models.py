import secrets
from datetime import datetime, timedelta
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.urls import reverse
from django.utils import timezone

from photoapp.base.text import fold

INVITATION_LIFE = timedelta(days=7)


class Members(UserManager["Member"]):
    def get_by_natural_key(self, username: str | None) -> "Member":
        return self.get(login_key=fold(username or ""))


class Member(AbstractUser):
    """Someone in the family who can log in."""

    class Role(models.TextChoices):
        ADMIN = "admin"
        MEMBER = "member"
        VIEWER = "viewer"

    class Lapse(models.TextChoices):
        """A way to lose the right to share."""

        DEMOTED = "demoted"
        CLOSED = "closed"

    # Any name will do, spaces included, and logging in is blind to case and accents.
    username = models.CharField("name", max_length=150, unique=True)
    login_key = models.TextField(unique=True, editable=False)
    role = models.CharField(max_length=10, choices=Role, default=Role.MEMBER)
    # Both only grow, so what was made before one of their steps can never work again.
    lapses = models.JSONField(default=list, help_text="Each loss of the right to share, in order.")
    logouts = models.PositiveIntegerField(default=0, help_text="How often all logins were ended.")

    objects: ClassVar[Members] = Members()

    def save(self, **options: Any) -> None:
        self.login_key = fold(self.username)
        self.is_staff = self.is_superuser = self.is_admin
        super().save(**options)

    def get_session_auth_hash(self) -> str:
        """A login holds while this stays the same. Until the first logout it is Django's own."""
        return super().get_session_auth_hash() + str(self.logouts or "")

    def lapse_after(self, earlier: int) -> str | None:
        """The first loss of the right to share after so many earlier ones."""
        if self.lapses[earlier:]:
            return self.lapses[earlier]
        if not self.is_active:
            return self.Lapse.CLOSED
        return None if self.can_edit else self.Lapse.DEMOTED

    @property
    def is_admin(self) -> bool:
        return self.role == self.Role.ADMIN

    @property
    def can_edit(self) -> bool:
        return self.role != self.Role.VIEWER


def new_token() -> str:
    """The secret in a link. It is letters and digits, so no chat program cuts its end off."""
    return secrets.token_hex(16)


def invitation_expiry() -> datetime:
    return timezone.now() + INVITATION_LIFE


class Invitations(models.QuerySet["Invitation"]):
    def open(self) -> "Invitations":
        """Those that still work. An admin's links end with their being admin."""
        by_an_admin = self.filter(sender__role=Member.Role.ADMIN, sender__is_active=True)
        return by_an_admin.filter(expires__gt=timezone.now())


class Invitation(models.Model):
    """A link that works once: to join the family or, for a member, to choose a new password."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    sender = models.ForeignKey(Member, models.CASCADE, related_name="+")
    name = models.CharField(max_length=150)
    role = models.CharField(max_length=10, choices=Member.Role, default=Member.Role.MEMBER)
    member = models.OneToOneField(Member, models.CASCADE, null=True, related_name="+")
    expires = models.DateTimeField(default=invitation_expiry)

    objects = Invitations.as_manager()

    def __str__(self) -> str:
        return f"New password for {self.name}" if self.member_id else f"Invitation for {self.name}"

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.token])
