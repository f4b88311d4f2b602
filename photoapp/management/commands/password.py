from argparse import ArgumentParser
from getpass import getpass

from django.contrib.auth.forms import SetPasswordForm

from photoapp.accounts.membership import save_password
from photoapp.accounts.models import Member
from photoapp.base.errors import Refusal
from photoapp.base.text import fold
from photoapp.management.base import LibraryCommand
from photoapp.web.forms import cleaned


class Command(LibraryCommand):
    help = "Set a new password, for an admin who has forgotten theirs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", help="default: the admin, if there is only one")

    def handle(self, *, name: str | None, **_: object) -> None:
        member = _find(name)
        try:
            first, second = getpass(f"New password for {member}: "), getpass("Once more: ")
        except EOFError:
            raise Refusal("No password was given, so nothing has changed.") from None
        form = SetPasswordForm(member, {"new_password1": first, "new_password2": second})
        cleaned(form)
        self.stdout.write(f"{save_password(form)} can now log in with it.")


def _find(name: str | None) -> Member:
    members = Member.objects.filter(is_active=True)
    if not members:
        raise Refusal("The library has no account yet. `serve` prints a link that makes the first.")
    try:
        return members.get(login_key=fold(name)) if name else members.get(role=Member.Role.ADMIN)
    except (Member.DoesNotExist, Member.MultipleObjectsReturned):
        raise Refusal(f"Name one of these: {', '.join(map(str, members))}.") from None
