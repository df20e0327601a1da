"""Which results are shown, and in what order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING

from score2048._games.grouping import Game
from score2048._games.news import News, news_in
from score2048._games.ranking import best_of, can_rank
from score2048._record.reading import Reading
from score2048._record.times import instant
from score2048._views.text import counted

if TYPE_CHECKING:
    from score2048._collection import Collection

SORT_KEYS: dict[str, Callable[[Reading], float | None]] = {
    "estimate": lambda reading: reading.estimate,
    "in-game": lambda reading: reading.in_game,
    "date": lambda reading: instant(reading.taken_at),
}


def in_order(readings: list[Reading], sort: str | None) -> list[Reading]:
    """The highest or newest comes first, and results with no such figure come last. Ties keep their order."""

    def rank(reading: Reading) -> float:
        value = SORT_KEYS[str(sort)](reading)
        return inf if value is None else -value

    return sorted(readings, key=rank) if sort else readings


def top_of(games: Sequence[Game], places: int) -> tuple[list[Game], str | None]:
    """The best games, and a line about any that cannot be ranked."""
    unranked = sum(not can_rank(game.reading) for game in games)
    line = f"Not ranked: {counted(unranked, 'game')} with an uncertain board or a score that does not match"
    return best_of(games, places), line if unranked else None


@dataclass(frozen=True, slots=True)
class Earlier:
    """The sha256 of the `pictures` that a collection had read before this run, and of those with `boards`."""

    pictures: set[str | None]
    boards: set[str | None]

    @classmethod
    def of(cls, collection: Collection) -> Earlier | None:
        boards = {reading.sha256 for reading in collection}
        return cls(collection.digests(), boards) if boards else None

    def holds(self, reading: Reading) -> bool:
        """A board that only a newer model finds is new."""
        return reading.status != "error" and reading.sha256 in (self.boards if reading.cells else self.pictures)

    def news_among(self, games: Sequence[Game]) -> News:
        return news_in(games, self.boards)
