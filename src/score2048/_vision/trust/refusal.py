"""Whether a grid that was read is a 2048 board."""

from __future__ import annotations

from dataclasses import dataclass, replace

from score2048._vision.engines.alphabet import EMPTY, NOT_A_TILE, OTHER_NUMBER
from score2048._vision.locate.candidate import USUAL_SIZE, Candidate
from score2048._vision.tiles.fusion import Belief

MAX_FOREIGN_SHARE = 0.34  # of the filled slots; a sliding tile or an odd font spoils fewer than this
MIN_TILES_UNOUTLINED = 2  # where outlines don't show the whole grid, one number is no board
PLAIN = 0.7  # a slot read less surely counts neither for nor against being a board
NO_GRID = "no grid of tiles was found"


@dataclass(frozen=True, slots=True)
class NoBoard:
    reason: str
    final: bool = False  # whatever overlaps this grid is a part of it, and no board either
    holds_tiles: bool = False  # it is a board, but not a whole one


def without_button_row(candidate: Candidate, belief: Belief) -> Candidate | None:
    """The square that is left when a row of tile-sized buttons or score boxes lines up above or below the board."""
    grid = candidate.grid
    has_spare_row = grid.rows == grid.columns + 1 and grid.columns >= USUAL_SIZE
    if not has_spare_row or candidate.cut_off or len(candidate.outlined) < len(grid.places):
        return None
    foreign = (belief.digits.argmax(axis=1) >= OTHER_NUMBER).reshape(grid.rows, -1).mean(axis=1) > 0.5
    if foreign[0] == foreign[-1]:
        return None
    grid = replace(grid, top=grid.top + int(foreign[0]) * grid.pitch_y, rows=grid.columns)
    return replace(candidate, grid=grid, outlined=frozenset(grid.places), flaw=None)


def refusal(candidate: Candidate, belief: Belief) -> NoBoard | None:
    grid = candidate.grid
    is_whole = not candidate.flaw and len(candidate.outlined) >= len(grid.places) - 1
    if _holds_tiles(belief, at_least=1 if is_whole or candidate.flaw else MIN_TILES_UNOUTLINED):
        return NoBoard(candidate.flaw, final=True, holds_tiles=True) if candidate.flaw else None
    if candidate.flaw or len(candidate.outlined) < len(grid.places) / 2:
        return NoBoard(NO_GRID)
    has_numbers = _count_plain(belief, OTHER_NUMBER) > _count_plain(belief, NOT_A_TILE)
    what = "numbers that are not powers of two" if has_numbers else "no 2048 tiles"
    return NoBoard(f"a {grid.rows}×{grid.columns} grid was found, but it holds {what}", final=is_whole)


def _holds_tiles(belief: Belief, at_least: int) -> bool:
    looks_foreign = belief.digits.argmax(axis=1) >= OTHER_NUMBER
    tiles = int((belief.fused[~looks_foreign, EMPTY + 1 : OTHER_NUMBER].max(axis=1) > PLAIN).sum())
    foreign = _count_plain(belief, OTHER_NUMBER) + _count_plain(belief, NOT_A_TILE)
    return tiles >= max(at_least, int(looks_foreign.sum())) and foreign <= MAX_FOREIGN_SHARE * (tiles + foreign)


def _count_plain(belief: Belief, kind: int) -> int:
    return int((belief.digits[~belief.covered, kind] > PLAIN).sum())
