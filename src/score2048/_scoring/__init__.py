"""What a board says about the score. Plain arithmetic: nothing here knows of images. See docs/scoring.md."""

from score2048._scoring.checks import DEFAULT_FOUR_CHANCE, Tiles, checked_chance
from score2048._scoring.figures import Likely, ceiling, estimate, likely

__all__ = ["DEFAULT_FOUR_CHANCE", "Likely", "Tiles", "ceiling", "checked_chance", "estimate", "likely"]
