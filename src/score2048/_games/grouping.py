"""Readings in, games out."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import reduce
from math import inf
from typing import Any, NamedTuple, TypeAlias

from score2048._games.copies import Copies
from score2048._games.facts import Facts
from score2048._games.moments import successions
from score2048._games.recordings import key_of, results_in
from score2048._record.corrections import Edits
from score2048._record.reading import Reading

Moments: TypeAlias = tuple[tuple[Reading, ...], ...]


@dataclass(frozen=True, slots=True)
class Game:
    """The pictures of one game.

    Attributes:
        moments: For each position, in order of play, its pictures: the best one and then its copies.
        indices: For each of `readings`, its place among the readings that were given.
    """

    moments: Moments
    indices: tuple[int, ...] = field(compare=False)

    @property
    def reading(self) -> Reading:
        """The best picture of the furthest position, which stands for the game."""
        return self.moments[-1][0]

    @property
    def index(self) -> int:
        """The place of `reading` among the readings that were given."""
        return self.indices[-len(self.moments[-1])]

    @property
    def readings(self) -> tuple[Reading, ...]:
        """All its pictures, in order of play."""
        return tuple(reading for moment in self.moments for reading in moment)

    @property
    def finished(self) -> bool | None:
        """Whether no move is left. None if the board is uncertain."""
        return self.reading.finished

    @property
    def size(self) -> tuple[int, int]:
        """The board's rows and columns."""
        board = self.reading.board or ((),)
        return len(board), len(board[0])

    def as_reading(self) -> Reading:
        """`reading`, with the paths of all the game's `pictures`."""
        return replace(self.reading, pictures=tuple(each.path for each in self.readings), duplicate_of=None)

    def to_dict(self) -> dict[str, Any]:
        """The record that `--by-game` writes."""
        return self.as_reading().to_dict()


class _Numbered(NamedTuple):
    number: int
    reading: Reading
    facts: Facts


def games(readings: Iterable[Reading]) -> list[Game]:
    """Group readings into games, in the order in which each is first met. Readings with no board are left out.

    A game's pictures are copies of one position, or moments of one play. A finished position is never folded under
    another, a recording gives each game in it, and a correction to a picture applies to its copies too.
    """
    found = []
    for play in _plays(_positions(readings)):
        moments = tuple(tuple(each.reading for each in position) for position in play)
        found.append(Game(moments, tuple(each.number for position in play for each in position)))
    return sorted(found, key=lambda game: (min(game.indices), game.reading.seconds or 0))


def _plays(positions: list[list[_Numbered]]) -> Iterator[list[list[_Numbered]]]:
    """The positions of each game, in order of play. What the user or a collection says goes before the evidence."""
    leaders = list(range(len(positions)))

    def leader(key: int) -> int:
        while leaders[key] != key:
            leaders[key] = leaders[leaders[key]]
            key = leaders[key]
        return key

    names = [{name for each in position if (name := _game_name(each.reading))} for position in positions]
    for earlier, later in successions({key: position[0][1:] for key, position in enumerate(positions)}):
        if not (names[earlier] and names[later]):
            leaders[leader(earlier)] = leader(later)
    first_with: dict[Hashable, int] = {}
    for key, position in enumerate(positions):
        joins = {(each.reading.joined, each.reading.apart) for each in position if each.reading.joined}
        for label in (*names[key], *joins):
            leaders[leader(key)] = leader(first_with.setdefault(label, key))
    plays = defaultdict(list)
    for key, position in enumerate(positions):
        plays[leader(key)].append(position)
    return (sorted(play, key=_progress) if play[1:] else play for play in plays.values())


def _game_name(result: Reading) -> str | None:
    return result.in_games.get(key_of(result)) if result.in_games else None


def _progress(position: list[_Numbered]) -> tuple[bool, int, float]:
    _, reading, facts = position[0]
    tiles = facts.boards[0].values
    return bool(all(tiles) and reading.finished), sum(filter(None, tiles)), facts.time or 0


def _positions(readings: Iterable[Reading]) -> list[list[_Numbered]]:
    """The pictures of each position, the best first."""
    pictures = [
        _Numbered(number, result, Facts.of(result))
        for number, reading in enumerate(readings)
        for result in results_in(reading)
    ]
    copies: Copies[_Numbered] = Copies()
    # The surest go first, so that a picture which has lost something cannot tie two games together.
    for picture in sorted(pictures, key=lambda each: (each.reading.status != "ok", not each.facts.scores)):
        copies.add(picture.facts, picture)
    return [group if len(group) == 1 else _best_first(_corrected(group)) for group in copies.groups]


def _corrected(copies: list[_Numbered]) -> list[_Numbered]:
    """Each copy gets the corrections of all. Of two that differ, the newer wins."""
    corrected = [each.reading for each in copies if each.reading.edits]
    corrected.sort(key=lambda reading: reading.corrected_at or "")
    if not corrected:
        return copies
    edits = reduce(Edits.then, (reading.edits for reading in corrected))
    readings = ((each.number, each.reading.edited(edits)) for each in copies)
    return [_Numbered(number, reading, Facts.of(reading)) for number, reading in readings]


def _best_first(copies: list[_Numbered]) -> list[_Numbered]:
    """The original is read surely and has its score. A copy is often smaller, undated or later, and a JPEG."""
    widest = max(each.facts.width for each in copies)
    full_size_scores = {score for *_, facts in copies if not facts.is_smaller_than(widest) for score in facts.scores}

    def rank(picture: _Numbered) -> tuple[float, ...]:
        number, reading, facts = picture
        return (
            not facts.scores & full_size_scores and facts.has_stray_score(),
            reading.status != "ok",
            reading.shown.score is None,
            facts.is_smaller_than(widest),
            inf if facts.time is None else facts.time,
            not (reading.path or "").lower().endswith(".png"),
            reading.taken_at is None,
            number,
        )

    return sorted(copies, key=rank)
