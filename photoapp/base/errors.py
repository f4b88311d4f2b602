import errno


class Refusal(Exception):
    """Kindred cannot do what was asked. The message is one plain line that says why."""


class NotNow(Refusal):
    """The trouble lies with a disk and not with the content, so a later try may succeed."""


class Unreadable(Refusal):
    """A file that cannot be used. The message is one plain line for the family's admin."""


def is_disk_full(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
