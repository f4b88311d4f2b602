import errno

from django.db import InterfaceError, OperationalError


class Refusal(Exception):
    """Kindred cannot do what was asked. The message is one plain line that says why."""


def will_pass(error: BaseException) -> bool:
    """Whether the machine is at fault and not the work: a full disk, or a database that is away."""
    is_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    return is_full or isinstance(error, OperationalError | InterfaceError)
