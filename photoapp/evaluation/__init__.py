"""Scoring the product on labelled faces, through the same code that a family's library uses."""
