"""A player's progress. It rests on finished games and single pictures, so no guess about joins can change it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from statistics import median

from score2048._games.grouping import Game
from score2048._games.trend import Trend, trend_of
from score2048._record.reading import Reading
from score2048._record.times import wall_clock
from score2048._scoring.rules import STANDARD

WINNING_TILE = 2048


@dataclass(frozen=True, slots=True)
class Statistics:
    """The figures of the games on one size of board.

    Attributes:
        finished, in_play, uncertain: How many games there are of each kind.
        median: The median score of the finished games, or None if there are none.
        reached: For each tile up to 2048 or the largest made, the share of finished games that reached it.
        first_reached: For each tile reached in any game, the day of the first picture with it or a larger one, or
            None if no such picture has a date.
        scores: The time and score of each finished game that has a date, oldest first.
        trend: The latest of those games against the earlier ones, or None if there are too few.
    """

    size: tuple[int, int]
    finished: int
    in_play: int
    uncertain: int
    median: float | None
    reached: dict[int, float]
    first_reached: dict[int, date | None]
    scores: tuple[tuple[datetime, float], ...]
    trend: Trend | None


def statistics(games: Iterable[Game], *, size: tuple[int, int] = (4, 4)) -> Statistics:
    """The figures of those `games` whose board has `size`, which is its rows and columns."""
    rows, columns = size
    played = [game for game in games if game.size == (rows, columns)]
    counts = Counter(game.finished for game in played)
    finished = [game for game in played if game.finished]
    scores = sorted((time, points_of(game.reading)) for game in finished if (time := time_of(game.moments[-1])))
    first_reached = _first_reached([moment for game in played for moment in game.moments if moment[0].status == "ok"])
    tops = [game.reading.top_tile or 0 for game in finished]
    tiles = _tiles_up_to(max([WINNING_TILE, *first_reached])) if finished else []
    return Statistics(
        (rows, columns),
        finished=counts[True],
        in_play=counts[False],
        uncertain=counts[None],
        median=median(points_of(game.reading) for game in finished) if finished else None,
        reached={tile: sum(top >= tile for top in tops) / len(tops) for tile in tiles},
        first_reached=first_reached,
        scores=tuple(scores),
        trend=trend_of(scores),
    )


def points_of(reading: Reading) -> float:
    """The score on one scale for all apps. Unlike the estimate, the likely score does not run high."""
    if reading.rules == STANDARD and reading.in_game is not None:
        return reading.in_game
    return reading.likely.score if reading.likely else reading.estimate or 0


def time_of(copies: Sequence[Reading]) -> datetime | None:
    """The original comes first. If it has lost its date, a copy may still have one."""
    return next(filter(None, (wall_clock(each.taken_at) for each in copies)), None)


def _first_reached(moments: Sequence[Sequence[Reading]]) -> dict[int, date | None]:
    tops = [(copies[0].top_tile or 0, time_of(copies)) for copies in moments]
    return {
        tile: min((time.date() for top, time in tops if time and top >= tile), default=None)
        for tile in _tiles_up_to(max((top for top, _ in tops), default=0))
    }


def _tiles_up_to(top: int) -> list[int]:
    return [2**power for power in range(1, top.bit_length())]
