"""How an answer reaches similar faces, and leaves the doubts that the review asks about."""
