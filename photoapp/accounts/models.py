from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models

from photoapp.text import fold


class Members(UserManager["Member"]):
    def get_by_natural_key(self, username: str | None) -> "Member":
        return self.get(login_key=fold(username or ""))


class Member(AbstractUser):
    """Someone in the family who can log in."""

    class Role(models.TextChoices):
        ADMIN = "admin"
        MEMBER = "member"
        VIEWER = "viewer"

    # Any name will do, spaces included, and logging in is blind to case and accents.
    username = models.CharField("name", max_length=150, unique=True)
    login_key = models.TextField(unique=True, editable=False)
    role = models.CharField(max_length=10, choices=Role, default=Role.MEMBER)

    objects: ClassVar[Members] = Members()

    def save(self, **options: Any) -> None:
        self.login_key = fold(self.username)
        self.is_staff = self.is_superuser = self.is_admin
        super().save(**options)

    @property
    def is_admin(self) -> bool:
        return self.role == self.Role.ADMIN

    @property
    def can_edit(self) -> bool:
        return self.role != self.Role.VIEWER
