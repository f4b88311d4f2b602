"""What is worth asking: how likely each face is to be each person, and what an answer would fix."""

from clustering.questions.chances import Gallery, chances, face_odds
from clustering.questions.choice import alike_sets, best_guesses, varied

__all__ = ["Gallery", "alike_sets", "best_guesses", "chances", "face_odds", "varied"]
