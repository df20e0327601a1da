"""Try the candidates in turn, and keep the largest that is a board."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from score2048._media.load import Picture
from score2048._record.observation import Box, Cell
from score2048._vision.engines import Engines
from score2048._vision.slots import Slots
from score2048._vision.locate.candidate import MAX_SIZE, Candidate
from score2048._vision.tiles import read_tiles, with_second_opinion
from score2048._vision.tiles.fusion import cells_of
from score2048._vision.trust.bounds import doubt_of
from score2048._vision.trust.hidden import with_hidden_cells_doubted
from score2048._vision.trust.refusal import NO_GRID, NoBoard, refusal, without_button_row

MAX_SLOTS_READ = 80  # bounds the work on a picture full of grids
MIN_PITCH = 20  # pixels; four digits in less are not legible
MIN_OUTLINED = 0.75  # of its slots, for a grid to be tried as a second board
MAX_OVERLAP = 0.3  # of a candidate, with a grid that is already settled


@dataclass(frozen=True, slots=True)
class Board:
    grid: Slots
    cells: tuple[Cell, ...]
    doubt: str | None = None
    notes: tuple[str, ...] = ()


def read_board(picture: Picture, candidates: Iterable[Candidate], engines: Engines) -> Board | NoBoard:
    boards: list[Board] = []
    refusals: dict[Box, NoBoard] = {}
    settled: list[Box] = []
    slots_read = 0
    for candidate in candidates:
        if not _worth_reading(candidate, settled, have_board=bool(boards)):
            continue
        outcome = _examine(picture, candidate, engines)
        if isinstance(outcome, Board):
            boards.append(outcome)
        else:
            refusals.setdefault(candidate.grid.box, outcome)
        if isinstance(outcome, Board) or outcome.final:
            settled.append(candidate.grid.box)
        slots_read += min(len(candidate.grid.places), MAX_SIZE**2)
        if len(boards) > 1 or slots_read >= MAX_SLOTS_READ:
            break
    return _largest(boards, refusals) if boards else _most_telling(refusals.values())


def _largest(boards: list[Board], refusals: dict[Box, NoBoard]) -> Board:
    board = max(boards, key=lambda board: _area(board.grid.box))
    if any(refused.holds_tiles and _area(box) > _area(board.grid.box) for box, refused in refusals.items()):
        return replace(board, doubt="the picture has a larger board that is not whole, so a smaller one was read")
    return replace(board, notes=("the picture has several boards; the largest was read",)) if boards[1:] else board


def _most_telling(refusals: Iterable[NoBoard]) -> NoBoard:
    return max(refusals, key=lambda refused: (refused.final, refused.reason != NO_GRID), default=NoBoard(NO_GRID))


def _area(box: Box) -> int:
    return box.width * box.height


def _worth_reading(candidate: Candidate, settled: list[Box], have_board: bool) -> bool:
    grid = candidate.grid
    if have_board and (candidate.flaw or len(candidate.outlined) < len(grid.places) * MIN_OUTLINED):
        return False
    return min(grid.pitch_x, grid.pitch_y) >= MIN_PITCH and not any(_overlap(grid.box, box) for box in settled)


def _overlap(first: Box, second: Box) -> bool:
    width = min(first.x + first.width, second.x + second.width) - max(first.x, second.x)
    height = min(first.y + first.height, second.y + second.height) - max(first.y, second.y)
    return width > 0 and width * height > MAX_OVERLAP * _area(first)


def _examine(picture: Picture, candidate: Candidate, engines: Engines) -> Board | NoBoard:
    grid = candidate.grid
    if max(grid.rows, grid.columns) > MAX_SIZE:
        is_grid = min(grid.rows, grid.columns) > 2 and len(candidate.outlined) > len(grid.places) / 2
        return NoBoard(candidate.flaw, final=True) if is_grid and candidate.flaw else NoBoard(NO_GRID)
    belief = read_tiles(picture, grid, engines.main)
    if trimmed := without_button_row(candidate, belief):
        return _examine(picture, trimmed, engines)
    if refused := refusal(candidate, belief):
        return refused
    belief = with_second_opinion(picture, grid, belief, engines)
    cells = with_hidden_cells_doubted(candidate, belief, cells_of(belief, grid))
    return Board(grid, cells, candidate.doubt or doubt_of(picture.pixels, candidate, cells))
