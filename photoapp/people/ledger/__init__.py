"""The record of what people said, and the only way in which it changes."""

from photoapp.people.ledger.entry import Contradiction, Entry, decide
from photoapp.people.ledger.undo import redo, undo

__all__ = ["Contradiction", "Entry", "decide", "redo", "undo"]
