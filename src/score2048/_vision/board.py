"""Decide which candidate is the board, and whether all of it can be trusted."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from score2048._observed import Box, Cell
from score2048._vision.grid import Grid
from score2048._vision.load import Picture
from score2048._vision.locate.candidate import MAX_SIZE, Candidate
from score2048._vision.ocr import Engines
from score2048._vision.ocr.alphabet import EMPTY, NOT_A_TILE, OTHER_NUMBER
from score2048._vision.tiles import read_tiles
from score2048._vision.tiles.fusion import Belief, cells_of

MAX_READS = 4  # candidates; bounds the work on a picture full of grids
MIN_PITCH = 20  # pixels; four digits in less are not legible
MAX_FOREIGN_SHARE = 0.34  # of the filled slots; a dialog or a sliding tile spoils fewer than this
NO_GRID = "no grid of tiles was found"


@dataclass(frozen=True, slots=True)
class Board:
    grid: Grid
    cells: tuple[Cell, ...]
    doubt: str | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class NoBoard:
    reason: str
    final: bool = False  # whatever overlaps this grid is a part of it, and no board either


def read_board(picture: Picture, candidates: Iterable[Candidate], engines: Engines) -> Board | NoBoard:
    boards: list[Board] = []
    refusals: list[NoBoard] = []
    settled: list[Box] = []
    for candidate in candidates:
        grid = candidate.grid
        if min(grid.pitch_x, grid.pitch_y) < MIN_PITCH or any(_overlap(grid.box, box) for box in settled):
            continue
        if boards and candidate.flaw:
            continue
        outcome = _examine(picture, candidate, engines)
        if isinstance(outcome, Board):
            boards.append(outcome)
        else:
            refusals.append(outcome)
        if isinstance(outcome, Board) or outcome.final:
            settled.append(grid.box)
        if len(boards) > 1 or len(boards) + len(refusals) == MAX_READS:
            break
    if not boards:
        return max(refusals, key=lambda refusal: refusal.final, default=NoBoard(NO_GRID))
    largest = max(boards, key=lambda board: board.grid.box.width * board.grid.box.height)
    return replace(largest, notes=("the picture has several boards; the largest was read",)) if boards[1:] else largest


def _overlap(first: Box, second: Box) -> bool:
    width = min(first.x + first.width, second.x + second.width) - max(first.x, second.x)
    height = min(first.y + first.height, second.y + second.height) - max(first.y, second.y)
    return width > 0 and width * height > 0.3 * first.width * first.height


def _examine(picture: Picture, candidate: Candidate, engines: Engines) -> Board | NoBoard:
    grid = candidate.grid
    if max(grid.rows, grid.columns) > MAX_SIZE:
        is_grid = min(grid.rows, grid.columns) > 2 and len(candidate.outlined) > grid.rows * grid.columns / 2
        return NoBoard(candidate.flaw or NO_GRID, final=True) if is_grid else NoBoard(NO_GRID)
    belief = read_tiles(picture, grid, engines.main)
    if refusal := _refusal(candidate, belief):
        return refusal
    return Board(grid, cells_of(belief, grid))


def _refusal(candidate: Candidate, belief: Belief) -> NoBoard | None:
    kinds = belief.fused.argmax(axis=1)
    numbers, things = int((kinds == OTHER_NUMBER).sum()), int((kinds == NOT_A_TILE).sum())
    filled = int((kinds != EMPTY).sum())
    is_whole = not candidate.flaw and len(candidate.outlined) == len(kinds)
    shape = f"{candidate.grid.rows}×{candidate.grid.columns}"
    if not filled or numbers + things > MAX_FOREIGN_SHARE * filled:
        if candidate.flaw:
            return NoBoard(NO_GRID)
        what = "numbers that are not powers of two" if numbers > things else "no numbered tiles"
        return NoBoard(f"a {shape} grid was found, but it holds {what}", final=is_whole)
    return NoBoard(candidate.flaw, final=True) if candidate.flaw else None
