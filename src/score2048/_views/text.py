"""Write figures, dates and counts the same way everywhere."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

from score2048._record.escaping import printable as printable
from score2048._record.observation import Position, ShownScore
from score2048._record.times import has_time_of_day, wall_clock


def figure(number: float) -> str:
    """20,180 for an int and 20,340.4 for a float."""
    return f"{number:,}" if isinstance(number, int) else f"{number:z,.1f}"


def points(score: float) -> str:
    return f"{score:,.0f}"


def percent(share: float) -> str:
    """Only none is 0%, and only all is 100%."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def score_figure(score: ShownScore) -> str:
    return "about " * (score.step > 1) + figure(score.value)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def day(taken_at: str) -> str:
    return day_and_time(taken_at)[: len("2024-05-01")]


def day_and_time(taken_at: str) -> str:
    moment = wall_clock(taken_at) if has_time_of_day(taken_at) else None
    return moment.isoformat(" ", "minutes") if moment else printable(taken_at[: len("2024-05-01")])


def timeline_counts(timeline: Sequence[Position]) -> str:
    games = {position.game for position in timeline}
    return f"{counted(len(timeline), 'position')} in {counted(len(games), 'game')}"


def wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(printable(text), width, break_on_hyphens=False)
