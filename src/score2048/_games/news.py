"""What new pictures have added to a collection's games."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from math import inf

from score2048._games.grouping import Game
from score2048._games.ranking import can_rank, rankings
from score2048._record.reading import Reading


@dataclass(frozen=True, slots=True)
class NewRecord:
    """A new picture, and the figure that it has beaten on its size of board."""

    size: tuple[int, int]
    reading: Reading
    before: float


@dataclass(frozen=True, slots=True)
class News:
    """`continued` counts the earlier games that have a new furthest position."""

    games: int
    continued: int
    bests: list[NewRecord]
    tiles: list[NewRecord]


def news_in(games: Sequence[Game], known: Container[str | None]) -> News:
    """`known` has the sha256 of each earlier picture. A copy of one is no news, and a size's first game no record."""

    def is_new(pictures: Iterable[Reading]) -> bool:
        return not any(each.sha256 in known for each in pictures)

    bests, tiles = [], []
    for ranking in rankings(games):
        moments = [moment for game in ranking.games for moment in game.moments if moment[0].status == "ok"]
        old = [moment[0] for moment in moments if not is_new(moment)]
        best = max((each.estimate or 0 for each in old if can_rank(each)), default=inf)
        if ranking.best and best < (ranking.best[0].reading.estimate or 0):
            bests.append(NewRecord(ranking.size, ranking.best[0].reading, best))
        tile = max((each.top_tile or 0 for each in old), default=inf)
        highest = max((moment[0] for moment in moments), key=lambda each: each.top_tile or 0, default=None)
        if highest and tile < (highest.top_tile or 0):
            tiles.append(NewRecord(ranking.size, highest, tile))
    new = sum(is_new(game.readings) for game in games)
    return News(new, sum(is_new(game.moments[-1]) for game in games) - new, bests, tiles)
