"""The few facts of a reading that tell its game from others. They are small, so a long batch can keep them all."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from operator import sub
from typing import NamedTuple

from score2048._record.observation import Observation, ShownScore
from score2048._record.reading import Reading
from score2048._record.times import has_time_of_day, instant
from score2048._scoring.rules import fitting_rules
from score2048._scoring.totals import Totals
from score2048._scoring.validation import DEFAULT_FOUR_CHANCE

_COLOUR_TOLERANCE = 14  # of 255 in each channel: room for JPEG, and for a colour profile that was stripped
_FULL_SIZE = 0.97  # of the widest board among the copies
_SPAN_TOLERANCE = 0.005  # of the board's width


class FlatBoard(NamedTuple):
    """A board row by row, with the places in it that are only guessed."""

    columns: int
    values: tuple[int | None, ...]
    guessed: tuple[int, ...]

    @classmethod
    def of(cls, seen: Observation) -> FlatBoard:
        guessed = [place for place, cell in enumerate(seen.cells) if cell.doubtful or cell.value is None]
        return cls(seen.cells[-1].column + 1, tuple([cell.value for cell in seen.cells]), tuple(guessed))


@dataclass(frozen=True, slots=True)
class Facts:
    """`boards` and `scores` are as corrected and as read, since a copy may have been misread in the same way.

    `time` is None unless the time of day is known. `span` is the board's left edge and width in pixels.
    """

    boards: tuple[FlatBoard, ...]
    scores: frozenset[int] = frozenset()
    best: int | None = None
    time: float | None = None
    colour: bytes | None = None
    span: tuple[int, int] | None = None
    frame: tuple[str, float | None] | None = None
    apart: str | None = None

    @classmethod
    def of(cls, reading: Reading) -> Facts:
        """The reading must have a board."""
        versions = (reading.shown, reading.seen) if reading.corrections else (reading.seen,)
        scores: list[ShownScore | None] = [each.score for each in versions]
        first, last = (reading.seen.cells[0].box, reading.seen.cells[-1].box) if reading.seen.cells else (None, None)
        return cls(
            boards=tuple([FlatBoard.of(each) for each in versions if each.cells]),
            scores=frozenset([score.value for score in scores if score]),
            best=reading.best,
            time=instant(reading.taken_at) if has_time_of_day(reading.taken_at) else None,
            colour=bytes.fromhex(reading.board_colour[1:]) if reading.board_colour else None,
            span=(first.x, abs(last.x - first.x) + last.width) if first and last else None,
            frame=(reading.sha256, reading.seconds) if reading.sha256 else None,
            apart=reading.apart,
        )

    @property
    def width(self) -> int:
        return self.span[1] if self.span else 0

    def is_smaller_than(self, width: int) -> bool:
        return self.width < _FULL_SIZE * width

    def has_stray_score(self) -> bool:
        """Whether it has a score, and no known rules give that score for these tiles."""
        tiles = self.boards[0].values
        if not self.scores or None in tiles:
            return False
        return not any(_fits(tuple(sorted(filter(None, tiles))), score) for score in self.scores)

    def has_colour_of(self, other: Facts) -> bool | None:
        if not (self.colour and other.colour):
            return None
        return _distance(self.colour, other.colour) <= _COLOUR_TOLERANCE

    def has_span_of(self, other: Facts) -> bool | None:
        """One app on one screen draws its board at the same width and place. A page may scroll up and down."""
        if not (self.span and other.span):
            return None
        slack = 2 + _SPAN_TOLERANCE * self.span[1]
        return _distance(self.span, other.span) <= slack


@lru_cache(maxsize=1024)  # it is slow, and many short games end with the same tiles
def _fits(tiles: tuple[int, ...], score: int) -> bool:
    return bool(fitting_rules(Totals.of(tiles), DEFAULT_FOUR_CHANCE, score, 1))


def _distance(one: Iterable[int], other: Iterable[int]) -> int:
    return int(max(map(abs, map(sub, one, other))))
