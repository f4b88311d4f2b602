class Unreadable(Exception):
    """A file that cannot be used. The message is one plain line for the family's admin."""
