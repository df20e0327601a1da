"""A player's progress, in the words that the terminal, the report and the page share."""

from __future__ import annotations

from datetime import date
from typing import NamedTuple

from score2048._games.statistics import Statistics
from score2048._games.trend import FEWEST
from score2048._views.text import counted, points

_FIRST_MILESTONE = 512
_FEWEST_MILESTONES = 3
_FEWEST_GAMES = 5


class Milestone(NamedTuple):
    """`share` is None if no game is finished."""

    tile: int
    share: float | None
    first: date | None


def is_worth_showing(figures: Statistics) -> bool:
    """One result, or a few games in play, say nothing about a player."""
    return figures.finished > 1 or figures.finished + figures.in_play >= _FEWEST_GAMES


def milestones(figures: Statistics) -> list[Milestone]:
    """The tiles from 512 up, or the highest three for a player or a board that does not get so far."""
    tiles = list(figures.first_reached)
    shown = [tile for tile in tiles if tile >= _FIRST_MILESTONE or tile in tiles[-_FEWEST_MILESTONES:]]
    return [Milestone(tile, figures.reached.get(tile), figures.first_reached[tile]) for tile in shown]


def basis(figures: Statistics) -> str:
    """Such as "40 finished games, not counting 3 in play and 1 uncertain"."""
    others = ((figures.in_play, "in play"), (figures.uncertain, "uncertain"))
    apart = " and ".join(f"{count:,} {kind}" for count, kind in others if count)
    return counted(figures.finished, "finished game") + (apart and f", not counting {apart}")


def trend_words(figures: Statistics) -> tuple[str, str]:
    """The answer to "am I getting better?", and its grounds."""
    trend, dated = figures.trend, len(figures.scores)
    if trend is None and dated >= 2 * FEWEST:
        return "No trend yet", "Too many of the finished games have the same date."
    if trend is None:
        return "No trend yet", f"It takes {2 * FEWEST} finished games with a date, and you have {dated or 'none'}."
    latest = f"The median of the latest {trend.latest:,} is {points(trend.latest_median)}"
    earlier = f"{points(trend.earlier_median)} for the {trend.earlier:,} before"
    return {
        "better": ("Getting better", f"{latest}, up from {earlier}."),
        "worse": ("Getting worse", f"{latest}, down from {earlier}."),
        None: ("No clear change", f"{latest}, against {earlier}, which could be chance."),
    }[trend.change]
