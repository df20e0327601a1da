"""Where things go in the two charts. Positions are percentages, so a chart stretches and its text does not."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import log10

from score2048._scoring import Likely

_BAND_REACH = 20.0  # the likely range spans this far on each side of the middle
_MARKER_REACH = 47.0  # a score farther out is drawn here, as off the scale
_MAX_TICKS = 7  # more would collide on a phone


@dataclass(frozen=True, slots=True)
class RangeChart:
    """The likely range on a line, and the in-game score if there is one."""

    low: float
    high: float
    mean: float
    marker: float | None
    off_scale: bool


def range_chart(likely: Likely, in_game: int | None) -> RangeChart:
    middle = (likely.low + likely.high) / 2
    half_width = max((likely.high - likely.low) / 2, 2)  # scores come in steps of 4

    def offset(score: float) -> float:
        return (score - middle) / half_width * _BAND_REACH

    def position(score: float) -> float:
        return round(50 + max(-_MARKER_REACH, min(_MARKER_REACH, offset(score))), 2)

    return RangeChart(
        low=position(likely.low),
        high=position(likely.high),
        mean=position(likely.score),
        marker=None if in_game is None else position(in_game),
        off_scale=in_game is not None and abs(offset(in_game)) > _MARKER_REACH,
    )


@dataclass(frozen=True, slots=True)
class Axis:
    """A logarithmic scale, since each new top tile doubles the score. It bends near 0 so as to hold 0 too."""

    lowest: int
    highest: int
    ticks: tuple[int, ...]

    def position(self, score: float) -> float:
        start, end = _stretched(self.lowest), _stretched(self.highest)
        return round(100 * (_stretched(score) - start) / (end - start), 2)


def axis_for(scores: Sequence[float]) -> Axis:
    """The shortest axis between round numbers that holds all the scores."""
    steps = [0]
    for step in (digit * 10**power for power in count(1) for digit in (1, 2, 5)):
        steps = [step] if step <= min(scores) else [*steps, step]
        if step > max(scores):
            break
    ticks = steps if len(steps) <= _MAX_TICKS else [step for step in steps if str(step)[0] in "01" and step != 10]
    return Axis(steps[0], steps[-1], tuple(ticks[:: len(ticks) // (_MAX_TICKS + 1) + 1]))


def abbreviated(tick: int) -> str:
    for size, suffix in ((10**6, "M"), (10**3, "k")):
        if tick >= size:
            return f"{tick // size:,}{suffix}"
    return str(tick)


def _stretched(score: float) -> float:
    return log10(1 + score / 10)
