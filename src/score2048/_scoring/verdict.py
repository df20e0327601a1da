"""Compare a board with the score that the game shows."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from score2048._scoring.distribution import Fours, central_range
from score2048._scoring.totals import POINTS_PER_FOUR, STARTING_TILES, Totals

Verdict: TypeAlias = Literal["typical", "unusual", "impossible"]

TYPICAL_MASS = 0.999


@dataclass(frozen=True, slots=True)
class Judgement:
    """`fours_spawned` and `moves` are known only for an exact score that can be reached."""

    verdict: Verdict
    fours_spawned: int | None = None
    moves: int | None = None


def judge(totals: Totals, distribution: Fours, score: int, step: int = 1) -> Judgement:
    """Judge a shown score whose last digit is worth `step`. A rounded one gets the benefit of the doubt."""
    fours = _fours_that_show(totals, score, step)
    if not fours:
        return Judgement("impossible")
    fewest, most = central_range(distribution, TYPICAL_MASS)
    verdict: Verdict = "typical" if fours[0] <= most and fours[-1] >= fewest else "unusual"
    if step > 1:
        return Judgement(verdict)
    moves = totals.new_tiles_with(fours[0]) - STARTING_TILES
    # Some apps start with one tile, or none, so there may be no count of moves to give.
    return Judgement(verdict, fours_spawned=fours[0], moves=moves if moves >= 0 else None)


def typical_scores(totals: Totals, distribution: Fours) -> range:
    """Every score whose verdict is "typical"."""
    fewest, most = central_range(distribution, TYPICAL_MASS)
    return range(totals.score_with(most), totals.score_with(fewest) + 1, POINTS_PER_FOUR)


def scores_shown_as(score: int, step: int) -> range:
    """Apps round or truncate, so "20.1k" stands for 20,050 to 20,199."""
    return range(score - step // 2, score + step)


def _fours_that_show(totals: Totals, score: int, step: int) -> range:
    """Every count of 4s that gives the shown score: none if it is impossible, and several if it is rounded."""
    shown = scores_shown_as(score, step)
    lowest, highest = shown[0], shown[-1]
    fewest = -((highest - totals.ceiling) // POINTS_PER_FOUR)
    most = (totals.ceiling - lowest) // POINTS_PER_FOUR
    return range(max(fewest, 0), min(most, totals.most_fours) + 1)
