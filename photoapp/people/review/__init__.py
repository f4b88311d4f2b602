"""The review: how an answer spreads to similar faces, and what to ask next."""
