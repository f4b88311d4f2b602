from axes.utils import reset
from django.contrib.auth.forms import SetPasswordForm
from django.db import transaction

from photoapp.accounts.models import Invitation, Member


@transaction.atomic
def save_password(form: "SetPasswordForm[Member]") -> Member:
    """The new password ends the member's other logins, their reset link and any lockout."""
    member = form.save()
    Invitation.objects.filter(member=member).delete()
    reset(username=member.login_key)
    return member
