"""Whether the latest games differ from the earlier ones by more than chance."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from math import erfc, sqrt
from statistics import fmean, median
from typing import Literal

FEWEST = 5  # on each side. With fewer, hardly any order of the scores is rare enough to count.
_MOST_LATEST = 50  # so that a long record still answers for recent play
_SIGNIFICANCE = 0.05

Scores = Sequence[tuple[datetime, float]]


@dataclass(frozen=True, slots=True)
class Trend:
    """The number of `earlier` and `latest` games, and the median score of each.

    `p_value` is the chance of so large a difference in either direction, for a player who has not changed.
    """

    earlier: int
    latest: int
    earlier_median: float
    latest_median: float
    p_value: float
    change: Literal["better", "worse"] | None


def trend_of(scores: Scores) -> Trend | None:
    """`scores` are oldest first. Games with the same time have no known order, so they stay on one side."""
    total = len(scores)
    cuts = [cut for cut in range(FEWEST, total - FEWEST + 1) if scores[cut - 1][0] < scores[cut][0]]
    if not cuts:
        return None
    wanted = total - min(total // 2, _MOST_LATEST)
    cut = min(cuts, key=lambda each: abs(each - wanted))
    before, after = (median(score for _, score in side) for side in (scores[:cut], scores[cut:]))
    deviation = _rank_sum_deviation(scores, cut)
    p_value = erfc(abs(deviation) / sqrt(2))
    is_clear = p_value < _SIGNIFICANCE and deviation * (after - before) > 0  # never against the medians on show
    change: Literal["better", "worse"] = "better" if deviation > 0 else "worse"
    return Trend(cut, total - cut, before, after, p_value, change if is_clear else None)


def _rank_sum_deviation(scores: Scores, cut: int) -> float:
    """The Mann-Whitney test's z for the games from `cut` on. It uses ranks, so one lucky game counts for little."""
    total, ordered = len(scores), sorted(score for _, score in scores)
    ranks = [(bisect_left(ordered, score) + bisect_right(ordered, score) - total) / 2 for _, score in scores]
    variance = cut * (total - cut) / (total * (total - 1)) * sum(rank**2 for rank in ranks)
    return sum(ranks[cut:]) / sqrt(variance * _design_effect(scores, ranks, cut)) if variance else 0


def _design_effect(scores: Scores, ranks: Sequence[float], cut: int) -> float:
    """Players have good and bad days. The more alike one day's games are, the less each of them tells."""
    means = fmean(ranks[:cut]), fmean(ranks[cut:])
    residuals = [rank - means[place >= cut] for place, rank in enumerate(ranks)]
    by_day: defaultdict[date, float] = defaultdict(float)
    for (time, _), residual in zip(scores, residuals, strict=True):
        by_day[time.date()] += residual
    return max(1, sum(each**2 for each in by_day.values()) / (sum(each**2 for each in residuals) or 1))
