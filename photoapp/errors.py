class Refusal(Exception):
    """Kindred cannot do what was asked. The message is one plain line that says why."""
