"""Readings in, games out."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any, NamedTuple

from score2048._games.copies import Copies, with_corrections_of_copies
from score2048._games.facts import Facts
from score2048._games.moments import successions
from score2048._games.recordings import results_in
from score2048._record.reading import Reading

_FULL_SIZE = 0.97  # of the widest board among the copies


@dataclass(frozen=True, slots=True)
class Game:
    """The pictures of one game.

    Attributes:
        moments: For each position, in order of play, its pictures: the best one and then its copies.
        indices: For each of `readings`, its place among the readings that were given.
    """

    moments: tuple[tuple[Reading, ...], ...]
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


class _Picture(NamedTuple):
    number: int
    reading: Reading
    facts: Facts


def games(readings: Iterable[Reading]) -> list[Game]:
    """Group readings into games, in the order in which each is first met. Readings with no board are left out.

    A game's pictures are copies of one position, or moments of one play. A finished position is never folded under
    another, a recording gives each game in it, and a correction to a picture applies to its copies too.
    """
    positions = _positions(readings)
    before = {
        later: earlier
        for earlier, later in successions({key: position[0][1:] for key, position in enumerate(positions)})
    }
    continued, found = set(before.values()), []
    for last in range(len(positions)):
        if last not in continued:
            keys = [last]
            while keys[-1] in before:
                keys.append(before[keys[-1]])
            play = [positions[key] for key in reversed(keys)]
            moments = tuple(tuple(each.reading for each in position) for position in play)
            found.append(Game(moments, tuple(each.number for position in play for each in position)))
    return sorted(found, key=lambda game: (min(game.indices), game.reading.seconds or 0))


def companions(readings: Iterable[Reading], index: int) -> list[int]:
    """The indices of the readings that go with this one when its game is removed, itself included.

    A recording that also shows another game stays.
    """
    found = games(readings)
    others = {each for game in found if index not in game.indices for each in game.indices}
    return sorted({index, *(each for game in found for each in game.indices if each not in others)})


def with_shared_corrections(readings: Iterable[Reading]) -> list[Reading]:
    """The same readings, each with the corrections that were made to its copies."""
    shared = list(readings)
    if any(reading.corrections for reading in shared):
        for position in _positions(shared):
            for number, reading, _ in position:
                if reading.seconds == shared[number].seconds:  # and so not an earlier game of a recording
                    shared[number] = reading
    return shared


def _positions(readings: Iterable[Reading]) -> list[list[_Picture]]:
    """The pictures of each position, the best first."""
    pictures = [
        _Picture(number, result, Facts.of(result))
        for number, reading in enumerate(readings)
        for result in results_in(reading)
    ]
    copies: Copies[_Picture] = Copies()
    # The surest go first, so that a picture which has lost something cannot tie two games together.
    for picture in sorted(pictures, key=lambda each: (each.reading.status != "ok", not each.facts.scores)):
        copies.add(picture.facts, picture)
    return [group if len(group) == 1 else _best_first(_corrected(group)) for group in copies.groups]


def _corrected(copies: list[_Picture]) -> list[_Picture]:
    corrected = [each.reading for each in copies if each.reading.corrections]
    if not corrected:
        return copies
    readings = ((each.number, with_corrections_of_copies(each.reading, corrected)) for each in copies)
    return [_Picture(number, reading, Facts.of(reading)) for number, reading in readings]


def _best_first(copies: list[_Picture]) -> list[_Picture]:
    """The original is read surely and has its score. A copy is often smaller, undated or later, and a JPEG."""
    widest = max(each.facts.span[1] if each.facts.span else 0 for each in copies)

    def rank(picture: _Picture) -> tuple[float, ...]:
        number, reading, facts = picture
        return (
            reading.status != "ok",
            reading.shown.score is None,
            (facts.span[1] if facts.span else 0) < _FULL_SIZE * widest,
            inf if facts.time is None else facts.time,
            not (reading.path or "").lower().endswith(".png"),
            reading.taken_at is None,
            number,
        )

    return sorted(copies, key=rank)
