"""Changing who can log in, and with what password."""

from axes.utils import reset
from django.contrib.auth.forms import SetPasswordForm
from django.db import transaction
from django.utils.crypto import salted_hmac

from photoapp.accounts.models import Invitation, Member


def someone_else(admin: Member, member_id: int) -> Member:
    """Admins cannot demote or shut out themselves, so the family always keeps one."""
    return Member.objects.exclude(pk=admin.pk).get(pk=member_id)


@transaction.atomic
def set_access(member: Member, active: bool) -> None:
    """An account is closed and never deleted, because the history names who said what."""
    member.is_active = active
    member.save()
    Invitation.objects.filter(member=member).delete()


@transaction.atomic
def offer_new_password(admin: Member, member: Member) -> None:
    Invitation.objects.filter(member=member).delete()
    Invitation.objects.create(sender=admin, member=member, name=member.username)


@transaction.atomic
def save_password(form: "SetPasswordForm[Member]") -> Member:
    """The new password ends the member's other logins, their reset link and any lockout."""
    member = form.save()
    Invitation.objects.filter(member=member).delete()
    reset(username=member.login_key)
    return member


def setup_token() -> str | None:
    """The link's secret, or None once the library has an account."""
    if Member.objects.exists():
        return None
    return salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:32]
