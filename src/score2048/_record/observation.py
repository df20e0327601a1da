"""What was seen in a picture, before any scoring."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from score2048._scoring.moves import is_finished

Corners: TypeAlias = tuple[tuple[int, int], ...]  # four points, clockwise from the top left of the thing itself
Board: TypeAlias = tuple[tuple[int | None, ...], ...]
Status: TypeAlias = Literal["ok", "uncertain", "no_board", "error"]

# How the note on a picture with no sign of a game begins. Of such a picture, collections and released records hold
# only this sentence, so its start is a part of their formats. `shows_no_game` is the one place that looks at it.
NO_GRID = "no grid of tiles was found"
FOREIGN_GRID = "a grid of "  # one of other numbers or another size, such as a calendar or a sudoku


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
class Observation:
    """The cells in row order (none if there is no whole board), the scores on the screen, and remarks for the user.

    `doubt` is a reason to distrust the board as a whole, even if no single cell is doubtful.
    """

    cells: tuple[Cell, ...] = ()
    score: ShownScore | None = None
    best: ShownScore | None = None
    notes: tuple[str, ...] = ()
    doubt: str | None = None

    @property
    def is_in_doubt(self) -> bool:
        return bool(self.doubt) or any(cell.doubtful or cell.value is None for cell in self.cells)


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


def board_of(cells: Iterable[Cell]) -> Board:
    return tuple(tuple(cell.value for cell in row) for _, row in groupby(cells, lambda cell: cell.row))


def cell_label(cell: Cell) -> str:
    """The tile's number, with a question mark if it is in doubt."""
    return str(cell.value or "") + ("?" if cell.doubtful or cell.value is None else "")
