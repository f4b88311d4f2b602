import errno

from django.db import InterfaceError, OperationalError


class Refusal(Exception):
    """Kindred cannot do what was asked. The message is one plain line that says why."""


def is_disk_full(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def will_pass(error: BaseException) -> bool:
    """Whether the machine is at fault and not the work: a full disk, or a database that is away."""
    return is_disk_full(error) or isinstance(error, OperationalError | InterfaceError)
