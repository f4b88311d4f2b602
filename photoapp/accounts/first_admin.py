"""The one-time link that creates the first admin."""

from django.utils.crypto import salted_hmac

from photoapp.accounts.models import Member


def setup_token() -> str | None:
    """The link's secret, or None once the library has an account."""
    if Member.objects.exists():
        return None
    return salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:32]
