"""The three scores that a board implies."""

from __future__ import annotations

from dataclasses import dataclass

from score2048._scoring.distribution import Fours, central_range, fours_distribution
from score2048._scoring.totals import POINTS_PER_FOUR, Totals
from score2048._scoring.validation import DEFAULT_FOUR_CHANCE, Tiles, checked_chance

LIKELY_MASS = 0.95


@dataclass(frozen=True, slots=True)
class Likely:
    """The mean of the true score, to one decimal, and the ends of its central 95% range."""

    score: float
    low: int
    high: int


def ceiling(tiles: Tiles) -> int:
    """The score had only 2s appeared. `tiles` is flat or in rows, with 0 for an empty cell.

    Raises BoardError for a value that is not a tile.
    """
    return Totals.of(tiles).ceiling


def estimate(tiles: Tiles, *, four_chance: float = DEFAULT_FOUR_CHANCE) -> float:
    """The sum of t·(log2 t - 1 - four_chance) over the tiles t from 4 up.

    Raises BoardError for a value that is not a tile, or a chance outside 0 to 1.
    """
    return float(Totals.of(tiles).estimate(checked_chance(four_chance)))


def likely(tiles: Tiles, *, four_chance: float = DEFAULT_FOUR_CHANCE) -> Likely:
    """What games that reach these tiles really score.

    Raises BoardError as `estimate` does, and for a chance that cannot produce the tiles.
    """
    totals = Totals.of(tiles)
    return likely_from(totals, fours_distribution(totals, checked_chance(four_chance)))


def likely_from(totals: Totals, fours: Fours) -> Likely:
    fewest, most = central_range(fours, LIKELY_MASS)
    mean = totals.ceiling - POINTS_PER_FOUR * fours.mean
    return Likely(float(round(mean, 1)), low=totals.score_with(most), high=totals.score_with(fewest))
