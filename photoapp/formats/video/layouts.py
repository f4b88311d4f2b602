"""How a stereo video's frame holds its two views."""

SIDES, STACKED = "sides", "stacked"
