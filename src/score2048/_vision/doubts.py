"""Whether a grid is a whole 2048 board, and whether its extent can be trusted."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from score2048._record.observation import NO_GRID
from score2048._vision.border import SIDES, Border
from score2048._vision.engines.alphabet import EMPTY, NOT_A_TILE, OTHER_NUMBER
from score2048._vision.engines.model_folder import THRESHOLDS
from score2048._vision.gaps import Gaps
from score2048._vision.grid import MAX_SIZE, MIN_SIZE, USUAL_SIZE, Grid
from score2048._vision.imaging import Floats
from score2048._vision.tiles.fusion import EVEN_ODDS, TWO_COLOURS, Belief

MAX_LOST = 0.3  # of an outer row or column, beyond the picture's edge; more may take digits with it
MIN_SLIVER = 0.05  # in cells beyond a gap: with less room, one more row would leave no trace
NEAR_EDGE = 0.45  # in cells; a sliver this narrow shows no digit, and is easily missed
MAX_FOREIGN_SHARE = 0.34  # of the filled cells; a sliding tile or an odd font spoils fewer than this
MIN_TILE_SHARE = 0.6  # of the cells in a row of the board, that look like tiles or empty cells
MAX_UNREAD_PER_TILE = 3  # a dialog leaves more tiles in view than this
PLAIN = 0.7  # a cell read less surely counts neither for nor against being a board


@dataclass(frozen=True, slots=True)
class NoBoard:
    reason: str
    holds_tiles: bool = False  # it is a 2048 board, but not one that can be read


def refusal(grid: Grid, rooms: Floats, belief: Belief) -> NoBoard | None:
    shape = f"{grid.rows}×{grid.columns}"
    in_view = belief.digits[~belief.covered]
    numbers, others = (int((in_view[:, kind] > PLAIN).sum()) for kind in (OTHER_NUMBER, NOT_A_TILE))
    looks_like, sureness = belief.digits.argmax(axis=1), belief.fused[:, :OTHER_NUMBER].max(axis=1)
    foreign = (looks_like >= OTHER_NUMBER) & ~belief.covered
    marked = ~foreign & (belief.covered | (looks_like != EMPTY))
    tiles = int((belief.fused[marked, EMPTY + 1 : OTHER_NUMBER].max(axis=1) > PLAIN).sum())
    clear, unread = (sureness > THRESHOLDS["cell"]).mean(), (sureness < EVEN_ODDS).sum()
    if grid.extent_confidence < EVEN_ODDS and (clear < MIN_TILE_SHARE or tiles < MIN_SIZE):
        return NoBoard(NO_GRID)  # neither the locator nor the tiles vouch for it
    has_few_tiles = tiles < max(1, foreign.sum(), unread / MAX_UNREAD_PER_TILE)
    if has_few_tiles or numbers + others > MAX_FOREIGN_SHARE * (tiles + numbers + others):
        has_numbers = numbers > others and grid.extent_confidence > THRESHOLDS["extent"]
        return NoBoard(
            f"a grid of {shape} was found, but not all its numbers are 2048 tiles" if has_numbers else NO_GRID
        )
    if lost := [side for side, room in zip(SIDES, rooms, strict=True) if room < -MAX_LOST]:
        return NoBoard(f"the {' and the '.join(lost)} {'are' if lost[1:] else 'is'} cut off", holds_tiles=True)
    if min(grid.rows, grid.columns) < MIN_SIZE or max(grid.rows, grid.columns) > MAX_SIZE:
        return NoBoard(f"a grid of {shape} was found, but a board has {MIN_SIZE} to {MAX_SIZE} rows and columns", True)
    return None


def without_button_rows(grid: Grid, belief: Belief) -> Grid | None:
    """The square that is left where rows of tile-sized buttons or score boxes line up above or below the board."""
    like_tiles = belief.digits[:, :OTHER_NUMBER].sum(axis=1) * ~belief.covered
    is_board_row = like_tiles.reshape(grid.rows, -1).mean(axis=1) > MIN_TILE_SHARE
    top, rows = int(is_board_row.argmax()), int(is_board_row.sum())
    is_square = USUAL_SIZE <= rows == grid.columns < grid.rows and is_board_row[top : top + rows].all()
    return grid.part(top, 0, rows, rows) if is_square else None


def doubt_about_whole(grid: Grid, rooms: Floats, gaps: Gaps, border: Border, belief: Belief) -> str | None:
    """A small or oblong grid is more often a part of a board than a board, so it needs more proof."""
    side = max(USUAL_SIZE, grid.rows, grid.columns)
    is_short, is_small = np.array([grid.rows, grid.columns] * 2) < [[side], [USUAL_SIZE]]
    is_near, touches = rooms < NEAR_EDGE, rooms < (1 - grid.tile_share) / 2 + MIN_SLIVER
    # A tall board fills a phone's width, but it is scrolling that takes rows away.
    may_be_cropped = is_small | (is_short & (True, False, True, False))
    in_a_corner = (is_near & is_small).reshape(2, 2).any(axis=0).all()
    if in_a_corner or (touches & may_be_cropped).any() or (border.slivers & is_near).any():
        return "the board touches the picture's edge, so it may be cut off"
    if (is_short & border.hidden).any() or (is_short.any() and border.slivers.any()):
        return "something may hide a part of the board"
    if border.has_spare_row or grid.extent_confidence < THRESHOLDS["unusual_extent" if is_short.any() else "extent"]:
        return "the board's edge cannot be seen clearly, so it may be larger or smaller"
    if _has_two_kinds_of_blank(belief):
        return "blank cells come in two colours, so some may be covered, or hold tiles whose digits cannot be seen"
    return "something lies between two cells, and may be a tile in mid-move" if gaps.has_sliding_tile else None


def _has_two_kinds_of_blank(belief: Belief) -> bool:
    """Colour doubts a lone odd blank, but several of them vouch for each other."""
    is_blank = (belief.fused.argmax(axis=1) == EMPTY) & ~belief.covered & (belief.faces.shares[:, 1] == 0)
    colours = belief.faces.colours[is_blank, 0]
    steps = np.diff(np.sort(np.linalg.norm(colours - colours[:1], axis=1)))
    return bool((steps[1:-1] > TWO_COLOURS).any())
