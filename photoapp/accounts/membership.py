"""Changing who can log in, with what password, and what they may do."""

from axes.utils import reset
from django.contrib.auth.forms import SetPasswordForm
from django.db import transaction
from django.db.models import F, Q
from django.utils.crypto import salted_hmac

from photoapp.accounts.models import Invitation, Member


def someone_else(admin: Member, member_id: int) -> Member:
    """Admins cannot demote or shut out themselves, so the family always keeps one."""
    return Member.objects.exclude(pk=admin.pk).get(pk=member_id)


@transaction.atomic
def set_role(member: Member, role: str) -> None:
    """What they handed out in the old role ends, and does not return with that role."""
    _hold(member)
    member.role = role
    if not member.can_edit:
        member.lapses.append(Member.Lapse.DEMOTED)
    member.save()
    if not member.is_admin:
        Invitation.objects.filter(sender=member).delete()


@transaction.atomic
def set_access(member: Member, active: bool) -> None:
    """An account is closed and never deleted, because the history names who said what."""
    _hold(member)
    if member.is_active == active:
        return
    member.is_active = active
    if not active:
        member.lapses.append(Member.Lapse.CLOSED)
    member.save()
    end_logins(member)
    Invitation.objects.filter(Q(member=member) | Q(sender=member)).delete()


def end_logins(member: Member) -> None:
    Member.objects.filter(pk=member.pk).update(logouts=F("logouts") + 1)
    member.refresh_from_db(fields=["logouts"])


@transaction.atomic
def reset_password(admin: Member, member: Member) -> None:
    """The old password ends at once, and every login with it. A link lets them choose another."""
    member.set_unusable_password()
    member.save(update_fields=["password"])
    Invitation.objects.filter(member=member).delete()
    Invitation.objects.create(sender=admin, member=member, name=member.username)


@transaction.atomic
def save_password(form: "SetPasswordForm[Member]") -> Member:
    """The new password ends the member's other logins, their reset link and any lockout."""
    member = form.save(commit=False)
    member.save(update_fields=["password"])
    Invitation.objects.filter(member=member).delete()
    reset(username=member.login_key)
    return member


def setup_token() -> str | None:
    """The link's secret, or None once the library has an account."""
    if Member.objects.exists():
        return None
    return salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:32]


def _hold(member: Member) -> None:
    """Read the row afresh and lock it, lest saving it bring back what another admin has ended."""
    member.refresh_from_db(from_queryset=Member.objects.select_for_update())
