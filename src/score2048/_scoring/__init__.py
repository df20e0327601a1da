"""What a board says about the score. Plain arithmetic: nothing here knows of images. See docs/scoring.md."""

from score2048._scoring.figures import Likely, ceiling, estimate, likely
from score2048._scoring.validation import DEFAULT_FOUR_CHANCE, Tiles, checked_chance

__all__ = ["DEFAULT_FOUR_CHANCE", "Likely", "Tiles", "ceiling", "checked_chance", "estimate", "likely"]
