from photoapp.base.errors import Refusal


class Unreadable(Refusal):
    """A file that cannot be used. The message is one plain line for the family's admin."""
