import errno
import sqlite3

from django.db import InterfaceError, OperationalError

OUR_FAULT = "Unexpected "
"""How the record of a failure begins when the fault lies in Kindred, and not in a file."""
PAST_A_LIMIT = "54"
"""PostgreSQL's class of errors for a value or a statement that is too large."""


class Refusal(Exception):
    """Kindred cannot do what was asked. The message is one plain line that says why."""


def unexpected(error: Exception) -> str:
    return f"{OUR_FAULT}{type(error).__name__}: {error}"


def is_disk_full(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def will_pass(error: BaseException) -> bool:
    """Whether the machine is at fault and not the work: a full disk, or a database that is away."""
    cause = error.__cause__
    # Drivers also call it operational when they reject a statement, which they always will.
    is_rejected = getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR or str(
        getattr(cause, "sqlstate", "")
    ).startswith(PAST_A_LIMIT)
    is_away = isinstance(error, OperationalError | InterfaceError) and not is_rejected
    return is_away or is_disk_full(error)
