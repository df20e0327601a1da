"""Tell when two pictures show the same game, by what was read and not by their pixels."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace

from score2048._record.reading import Reading

_OPENING_SUM = 32  # the tiles add up to less in about the first dozen moves, when many games pass the same positions


def copy_key(reading: Reading) -> Hashable | None:
    """Readings with the same key are copies. None if this one cannot be told from another game."""
    tiles = [tile for row in reading.board or () for tile in row]
    if None in tiles or sum(filter(None, tiles)) < _OPENING_SUM:
        return None
    return reading.board, reading.in_game


class Copies:
    """Remembers the first picture of each game."""

    def __init__(self) -> None:
        self._first: dict[Hashable, str] = {}

    def mark(self, reading: Reading) -> Reading:
        """An uncertain reading is never the first: summaries would then count neither it nor its copies as a game."""
        key = copy_key(reading)
        earlier = self._first.get(key)
        if key and earlier is None and reading.path and reading.status == "ok":
            self._first[key] = reading.path
        return reading if earlier == reading.duplicate_of else replace(reading, duplicate_of=earlier)


def mark_copies(readings: Iterable[Reading]) -> Iterator[Reading]:
    return map(Copies().mark, readings)
