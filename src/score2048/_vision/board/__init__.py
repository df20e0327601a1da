"""Read the grids in turn, and keep the largest that is a board."""

from __future__ import annotations

from dataclasses import dataclass, replace

from score2048._media.load import Picture
from score2048._record.observation import Cell
from score2048._record.remarks import NO_GRID, Remark
from score2048._vision.board.belief import Belief, cells_of, weigh
from score2048._vision.board.doubts import MIN_TILES, NoBoard, clear_tiles, doubt_about_whole, why_no_board
from score2048._vision.engines.alphabet import NOT_A_TILE
from score2048._vision.engines.engine import Digits, Engine
from score2048._vision.engines.model_folder import THRESHOLDS
from score2048._vision.grid import USUAL_SIZE, Grid
from score2048._vision.straighten import straighten

__all__ = ["NoBoard", "ReadBoard", "read_board"]


@dataclass(frozen=True, slots=True, eq=False)
class ReadBoard:
    grid: Grid
    cells: tuple[Cell, ...]
    belief: Belief
    doubt: Remark | None = None
    notes: tuple[Remark, ...] = ()
    others: tuple[Grid, ...] = ()  # the picture's other boards


def read_board(picture: Picture, grids: list[Grid], engine: Engine) -> ReadBoard | NoBoard:
    """`grids` come largest first."""
    outcomes = [_examine(picture, grid, engine) for grid in grids]
    if sure := [clear_tiles(each.belief) for each in outcomes if isinstance(each, ReadBoard) and not each.doubt]:
        outcomes = [outcome for outcome in outcomes if not _is_stray(outcome, max(sure))]
    boards = [outcome for outcome in outcomes if isinstance(outcome, ReadBoard)]
    refusals = [outcome for outcome in outcomes if isinstance(outcome, NoBoard)]
    if not boards:
        return max(refusals, key=lambda each: (each.holds_tiles, each.reason != NO_GRID), default=NoBoard(NO_GRID))
    largest, *others = boards
    if any(refused.holds_tiles for refused in refusals[: outcomes.index(largest)]):
        largest = replace(largest, doubt=Remark("larger-board"))
    notes = (Remark("several-boards"),) if others else ()
    return replace(largest, notes=notes, others=tuple(other.grid for other in others))


def _examine(picture: Picture, grid: Grid, engine: Engine) -> ReadBoard | NoBoard:
    digits = _digits(picture, grid, engine)
    if digits.turns:
        grid = grid.turned(digits.turns)
        digits = _digits(picture, grid, engine)
    belief = weigh(picture, grid, digits)
    if square := _without_button_rows(grid, belief):
        return _examine(picture, square, engine)
    if refused := why_no_board(picture.pixels, grid, belief):
        return refused
    cells = cells_of(belief, grid, picture.reduction)
    return ReadBoard(grid, cells, belief, doubt_about_whole(picture.pixels, grid, belief))


def _digits(picture: Picture, grid: Grid, engine: Engine) -> Digits:
    view = straighten(picture.pixels, grid)
    return engine.read_tiles(view.pixels, view.grid.slots)


def _without_button_rows(grid: Grid, belief: Belief) -> Grid | None:
    """The square that is left where rows of tile-sized buttons or score boxes line up above or below the board."""
    is_board_row = belief.classes[:, NOT_A_TILE].reshape(grid.rows, -1).mean(axis=1) < 0.5
    top, rows = int(is_board_row.argmax()), int(is_board_row.sum())
    is_square = USUAL_SIZE <= rows == grid.columns < grid.rows and is_board_row[top : top + rows].all()
    return grid.part(top, 0, rows, rows) if is_square else None


def _is_stray(outcome: ReadBoard | NoBoard, tiles_to_beat: int) -> bool:
    """An unsure grid with few clear tiles, such as a logo or a dialog with buttons, is no rival to a sure board."""
    if isinstance(outcome, NoBoard) or not outcome.doubt:
        return False
    is_vague = outcome.grid.extent_confidence < THRESHOLDS["extent"]
    return clear_tiles(outcome.belief) < max(MIN_TILES, tiles_to_beat * is_vague)
