"""Read the grids in turn, and keep the largest that is a board."""

from __future__ import annotations

from dataclasses import dataclass, replace

from score2048._media.load import Picture
from score2048._record.observation import NO_GRID, Cell
from score2048._vision.border import look_at_border, room_around
from score2048._vision.doubts import NoBoard, doubt_about_whole, refusal, without_button_rows
from score2048._vision.engines import Engines
from score2048._vision.engines.alphabet import EMPTY
from score2048._vision.engines.model_folder import THRESHOLDS
from score2048._vision.gaps import look_at_gaps
from score2048._vision.grid import Grid
from score2048._vision.straighten import straighten
from score2048._vision.tiles import read_tiles, with_second_opinion
from score2048._vision.tiles.cells import cells_of
from score2048._vision.tiles.fusion import Belief

MIN_RIVAL_TILES = 3  # clear tiles; a logo and a score box can pass for two


@dataclass(frozen=True, slots=True, eq=False)
class ReadBoard:
    grid: Grid
    cells: tuple[Cell, ...]
    belief: Belief
    doubt: str | None = None
    notes: tuple[str, ...] = ()
    others: tuple[Grid, ...] = ()  # the picture's other boards


def read_board(picture: Picture, grids: list[Grid], engines: Engines) -> ReadBoard | NoBoard:
    """`grids` come largest first."""
    outcomes = [_examine(picture, grid, engines) for grid in grids]
    if sure := [_clear_tiles(each) for each in outcomes if isinstance(each, ReadBoard) and not each.doubt]:
        outcomes = [outcome for outcome in outcomes if not _is_stray(outcome, max(sure))]
    boards = [outcome for outcome in outcomes if isinstance(outcome, ReadBoard)]
    refusals = [outcome for outcome in outcomes if isinstance(outcome, NoBoard)]
    if not boards:
        return max(refusals, key=lambda each: (each.holds_tiles, each.reason != NO_GRID), default=NoBoard(NO_GRID))
    largest, *others = boards
    if any(refused.holds_tiles for refused in refusals[: outcomes.index(largest)]):
        largest = replace(largest, doubt="the picture has a larger board that is not whole, so a smaller one was read")
    notes = ("the picture has several boards; the largest was read",) if others else ()
    return replace(largest, notes=notes, others=tuple(other.grid for other in others))


def _is_stray(outcome: ReadBoard | NoBoard, tiles_to_beat: int) -> bool:
    """An unsure grid with few clear tiles, such as a logo or a dialog with buttons, is no rival to a sure board."""
    if isinstance(outcome, NoBoard) or not outcome.doubt:
        return False
    is_vague = outcome.grid.extent_confidence < THRESHOLDS["extent"]
    return _clear_tiles(outcome) < max(MIN_RIVAL_TILES, tiles_to_beat * is_vague)


def _clear_tiles(board: ReadBoard) -> int:
    return sum(bool(cell.value) and not cell.doubtful for cell in board.cells)


def _examine(picture: Picture, grid: Grid, engines: Engines) -> ReadBoard | NoBoard:
    view = straighten(picture.pixels, grid)
    digits = engines.main.read_tiles(view.pixels, view.slots.boxes)
    if digits.turns:
        grid = grid.turned(digits.turns)
        view = straighten(picture.pixels, grid)
        digits = engines.main.read_tiles(view.pixels, view.slots.boxes)
    belief = read_tiles(picture, view, digits)
    if square := without_button_rows(grid, belief):
        return _examine(picture, square, engines)
    rooms = room_around(picture.pixels, grid)
    if refused := refusal(grid, rooms, belief):
        return refused
    belief = with_second_opinion(view, belief, engines)
    gaps = look_at_gaps(picture.pixels, grid, belief.fused.argmax(axis=1) != EMPTY, belief.covered)
    cells = cells_of(belief, gaps, view, picture.reduction)
    border = look_at_border(picture.pixels, grid, gaps)
    return ReadBoard(grid, cells, belief, doubt_about_whole(grid, rooms, gaps, border, belief))
