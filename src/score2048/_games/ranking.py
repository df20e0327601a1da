"""The best games of each board size."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from heapq import nlargest

from score2048._games.grouping import Game
from score2048._games.statistics import points_of
from score2048._record.reading import Reading
from score2048._scoring import estimate
from score2048._scoring.moves import tiles_of
from score2048._scoring.validation import MAX_EXPONENT

PLACES = 3
_HIDDEN_TILE = 4  # a game's largest tile is seldom more than this many times the next


@dataclass(frozen=True, slots=True)
class Ranking:
    """The `games` of one size, the `best` of them, and the uncertain `rivals` that may beat the very best."""

    size: tuple[int, int]
    games: list[Game]
    best: list[Game]
    rivals: list[Game]


def rankings(games: Iterable[Game]) -> list[Ranking]:
    """A ranking for each size, the most played first."""
    by_size = defaultdict(list)
    for game in games:
        by_size[game.size].append(game)
    return sorted((_ranking(*each) for each in by_size.items()), key=lambda each: (-len(each.games), each.size))


def can_rank(reading: Reading) -> bool:
    """Whether the board is trusted, and its score does not contradict it."""
    return reading.status == "ok" and (reading.verdict is None or reading.rules is not None)


def best_of(games: Iterable[Game], places: int) -> list[Game]:
    return nlargest(places, (game for game in games if can_rank(game.reading)), key=lambda game: _reach(game.reading))


def _ranking(size: tuple[int, int], games: list[Game]) -> Ranking:
    best = best_of(games, PLACES)
    rivals = [game for game in games if best and _may_beat(game.reading, best[0].reading)]
    return Ranking(size, games, best, sorted(rivals, key=lambda game: -_reach(game.reading)))


def _reach(reading: Reading) -> float:
    """The estimate. If cells are unread, one of them is taken to hide the largest tile."""
    if reading.estimate is not None:
        return reading.estimate
    hidden = min(_HIDDEN_TILE * (reading.top_tile or 0), 2**MAX_EXPONENT)
    return estimate([*tiles_of(reading.board or ()), hidden], four_chance=reading.chance)


def _may_beat(reading: Reading, best: Reading) -> bool:
    """The score on the screen tells how far a game has come, whatever its doubtful cells hold."""
    if reading.status != "uncertain":
        return False
    if reading.in_game is None or (reading.estimate and can_rank(reading.corrected(confirmed=True))):
        return _reach(reading) > _reach(best)
    return reading.in_game > points_of(best)
