"""What was seen in a picture, before any scoring."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby
from math import dist
from typing import Literal, NamedTuple, TypeAlias

from score2048._record.remarks import Remark
from score2048._scoring.moves import Board as Board
from score2048._scoring.moves import is_finished

Corners: TypeAlias = tuple[tuple[int, int], ...]  # four points, clockwise from the top left of the thing itself
Status: TypeAlias = Literal["ok", "uncertain", "no_board", "error"]


class Box(NamedTuple):
    """A rectangle in pixels of the upright picture."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Cell:
    """One square of the board. `value` is 0 when it is empty and None when there is no guess.

    `row` and `column` count from 0. `corners` go clockwise from the tile's own top left, and `box` is their bounding
    rectangle. Both are in pixels of the full-size upright picture.
    """

    row: int
    column: int
    value: int | None
    confidence: float
    evidence: tuple[str, ...]
    box: Box | None
    doubtful: bool = False
    corners: Corners | None = None


@dataclass(frozen=True, slots=True)
class ShownScore:
    """A number on the screen. `step` is the worth of its last digit: 100 for "20.1k", 1 when it is exact.

    `box` is around the digits, and `label_box` around the word that names them, such as "SCORE", if there is one.
    """

    value: int
    step: int = 1
    box: Box | None = None
    label_box: Box | None = None


@dataclass(frozen=True, slots=True)
class Position:
    """A settled position in a recording, `seconds` after its start. `game` counts from 1."""

    seconds: float
    game: int
    board: Board
    estimate: float | None
    in_game: int | None

    @property
    def finished(self) -> bool:
        """Whether no move is left."""
        return is_finished(self.board)


@dataclass(frozen=True, slots=True)
class AsRead:
    """An observation as a record gives it, with its remarks in words."""

    cells: tuple[Cell, ...] = ()
    score: ShownScore | None = None
    best: ShownScore | None = None
    notes: tuple[str, ...] = ()
    doubt: str | None = None


@dataclass(frozen=True, slots=True)
class Observation:
    """What was seen in one picture, or typed. It never changes, and holds nothing that can be worked out.

    `cells` are in row order, and there are none if there is no whole board. `region` is where the user said to look.
    Of a recording, the frame at `seconds` was read, and `timeline` has each settled position.
    """

    cells: tuple[Cell, ...] = ()
    score: ShownScore | None = None
    best: ShownScore | None = None
    remarks: tuple[Remark, ...] = ()
    board_colour: str | None = None
    region: Box | None = None
    timeline: tuple[Position, ...] | None = None
    seconds: float | None = None

    @property
    def board(self) -> Board:
        return tuple(tuple(cell.value for cell in row) for _, row in groupby(self.cells, lambda cell: cell.row))

    @property
    def doubt(self) -> str | None:
        return "; ".join(str(remark) for remark in self.remarks if remark.casts_doubt) or None

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(str(remark) for remark in self.remarks if not remark.casts_doubt)

    @property
    def is_in_doubt(self) -> bool:
        guesses = [cell for cell in self.cells if cell.doubtful or cell.value is None]  # quicker than any()
        return bool(guesses) or any(remark.casts_doubt for remark in self.remarks)

    def as_read(self) -> AsRead:
        return AsRead(self.cells, self.score, self.best, self.notes, self.doubt)

    def has_grid_of(self, other: Observation) -> bool:
        """Whether two observations of one picture found the same cells in the same places."""
        return len(self.cells) == len(other.cells) and all(map(_is_same_cell, self.cells, other.cells))


def _is_same_cell(one: Cell, other: Cell) -> bool:
    is_elsewhere = one.box and other.box and dist(one.box[:2], other.box[:2]) > one.box.width / 2
    return (one.row, one.column) == (other.row, other.column) and not is_elsewhere


def cell_label(cell: Cell) -> str:
    """The tile's number, with a question mark if it is in doubt."""
    return str(cell.value or "") + ("?" if cell.doubtful or cell.value is None else "")
