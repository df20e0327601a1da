"""Where things go in the charts. Positions are percentages, so a chart stretches and its text does not."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count, groupby
from math import ceil, floor, log
from statistics import median

from score2048._record.observation import Position
from score2048._record.remarks import clock

_BAND_REACH = 20.0  # the scores that fit span this far on each side of the middle
_MARKER_REACH = 47.0  # a score farther out is drawn here, as off the scale
_MAX_SCORE_STEPS = 4
_TIME_STEPS = 4  # even, so that a phone can leave out every other label
_MAX_EXCESS = 2.1  # an in-game score above this many times every estimate fits no rule, and must not flatten the rest
_MAX_LINEAR_SPREAD = 12  # with the top this far above the median, a linear scale would squash most games
_MAX_DATES = 6
_TREND_STEPS = 10
_FEWEST_NEIGHBOURS = 4  # on either side of a game, for the trend line
_HOUR, _DAY = 3600, 86_400
_STEPS = (60, 300, 900, 1800, _HOUR, 3 * _HOUR, 6 * _HOUR, 12 * _HOUR, _DAY, 2 * _DAY, 7 * _DAY, 14 * _DAY)  # seconds
_MONTH_STEPS = (1, 2, 3, 6, 12, 24, 60, 120, 600, 2400, 12_000, 24_000)
_EPOCH = datetime(2014, 1, 1)  # not `timestamp`, which depends on the time zone and fails on early dates


@dataclass(frozen=True, slots=True)
class RangeChart:
    """The scores that fit on a line, and the in-game score if there is one."""

    low: float
    high: float
    marker: float | None
    off_scale: bool


def range_chart(low: int, high: int, in_game: int | None) -> RangeChart:
    half_width = max((high - low) / 2, 2)  # scores come in steps of 4

    def offset(score: float) -> float:
        return (score - (low + high) / 2) / half_width * _BAND_REACH

    def position(score: float) -> float:
        return round(50 + max(-_MARKER_REACH, min(_MARKER_REACH, offset(score))), 2)

    return RangeChart(
        low=position(low),
        high=position(high),
        marker=None if in_game is None else position(in_game),
        off_scale=in_game is not None and abs(offset(in_game)) > _MARKER_REACH,
    )


@dataclass(frozen=True, slots=True)
class TimeChart:
    """Scores against time in seconds. The scale of scores is linear if its ticks start at 0, and else logarithmic."""

    start: float
    end: float
    score_ticks: Sequence[int]
    time_ticks: Sequence[tuple[float, str]]

    def x(self, seconds: float) -> float:
        return round(100 * (seconds - self.start) / (self.end - self.start), 2) if self.end > self.start else 50

    def y(self, score: float) -> float:
        """A score that is off the scale lies on its edge."""
        low, high = self.score_ticks[0], self.score_ticks[-1]
        score = max(low, min(score, high))
        return round(100 * (1 - (log(score / low) / log(high / low) if low else score / high)), 2)

    def steps(self, points: Iterable[tuple[float, float | None]], until: float) -> str:
        """An SVG path through (seconds, score), which holds each known score until the next."""
        known = [(self.x(seconds), self.y(score)) for seconds, score in points if score is not None]
        if not known:
            return ""
        return "M{} {}".format(*known[0]) + "".join(f"H{x}V{y}" for x, y in known[1:]) + f"H{self.x(until)}"

    def running_median(self, points: Sequence[tuple[float, float]]) -> str:
        """An SVG path through (seconds, score), oldest first, that follows the median of the nearest quarter."""
        reach, last = max(len(points) // 8, _FEWEST_NEIGHBOURS), len(points) - 1
        places = sorted({last * step // _TREND_STEPS for step in range(_TREND_STEPS + 1)})
        medians = (median(score for _, score in points[max(at - reach, 0) : at + reach + 1]) for at in places)
        return "M" + "L".join(f"{self.x(points[at][0])} {self.y(y)}" for at, y in zip(places, medians, strict=True))


@dataclass(frozen=True, slots=True)
class Timeline:
    """A recording's chart and its two paths, which break where a new game starts."""

    chart: TimeChart
    estimate: str
    in_game: str


def timeline_chart(positions: Sequence[Position]) -> Timeline:
    ticks = _linear_ticks(_top([(position.estimate, position.in_game) for position in positions]))
    end = max(position.seconds for position in positions)
    times = sorted({end * step / _TIME_STEPS for step in range(_TIME_STEPS + 1)})
    chart = TimeChart(0, end, ticks, [(time, clock(time)) for time in times])
    games = [list(game) for _, game in groupby(positions, lambda position: position.game)]
    return Timeline(
        chart,
        estimate="".join(chart.steps(((p.seconds, p.estimate) for p in game), game[-1].seconds) for game in games),
        in_game="".join(chart.steps(((p.seconds, p.in_game) for p in game), game[-1].seconds) for game in games),
    )


def history_chart(times: Sequence[float], scores: Sequence[tuple[float | None, int | None]]) -> TimeChart:
    """For games at these `calendar_seconds`, with these estimates and in-game scores."""
    top = _top(scores)
    is_spread = top > _MAX_LINEAR_SPREAD * median(max(estimate or 0, 10) for estimate, _ in scores)
    ticks = [10**power for power in range(1, len(str(int(top))) + 1)] if is_spread else _linear_ticks(top)
    return TimeChart(min(times), max(times), ticks, _calendar_ticks(min(times), max(times)))


def calendar_seconds(moment: datetime) -> float:
    return (moment - _EPOCH).total_seconds()


def abbreviated(tick: int) -> str:
    for size, suffix in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if tick >= size:
            return f"{tick / size:g}{suffix}"
    return str(tick)


def _calendar_ticks(start: float, end: float) -> list[tuple[float, str]]:
    """A few round times, days, months or years, each at the moment when it begins."""

    def date(seconds: float) -> datetime:
        return _EPOCH + timedelta(seconds=seconds)

    if step := next((step for step in _STEPS if end - start < step * _MAX_DATES), None):
        dates = map(date, range(ceil(start / step) * step, floor(end) + 1, step) or [start])
        pattern = "%d %b" if step >= _DAY else "%d %b %H:%M"
    else:
        first, last = (12 * each.year + each.month - 1 for each in (date(start), date(end)))
        step = next(step for step in _MONTH_STEPS if last - first < step * _MAX_DATES)
        months = (month for month in range(first, last + 1) if month % step == 0)
        dates, pattern = map(_first_of, months), "%b %Y" if step < 12 else "%Y"
    return [(calendar_seconds(each), each.strftime(pattern).lstrip("0")) for each in dates if each >= date(start)]


def _first_of(month: int) -> datetime:
    return datetime(month // 12, month % 12 + 1, 1)


def _top(scores: Sequence[tuple[float | None, int | None]]) -> float:
    top_estimate = max(estimate or 0 for estimate, _ in scores)
    shown = (in_game for _, in_game in scores if in_game and in_game <= _MAX_EXCESS * top_estimate)
    return max(1, top_estimate, *shown)


def _linear_ticks(top: float) -> range:
    """Round numbers from 0 to the first that is not below `top`."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * _MAX_SCORE_STEPS >= top)
    return range(0, ceil(top) + step, step)
