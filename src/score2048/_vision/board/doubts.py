"""Tell why a grid is no 2048 board, or why a board cannot be trusted as a whole."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import compress

import numpy as np

from score2048._record.remarks import NO_GRID, Remark
from score2048._vision.board.belief import Belief
from score2048._vision.board.interlacing import is_interlaced
from score2048._vision.engines.alphabet import EMPTY, MOVING, NOT_A_TILE, OTHER_NUMBER
from score2048._vision.engines.model_folder import THRESHOLDS
from score2048._vision.grid import MAX_SIZE, MIN_SIZE, USUAL_SIZE, Grid
from score2048._vision.imaging import Mask, Pixels, project

SIDES = ("top row", "right column", "bottom row", "left column")
MAX_LOST = 0.3  # of an outer row or column, beyond the picture's edge; more may take digits with it
NEAR_EDGE = 0.75  # in cells; a row of which less is in the picture may not be found
MAX_FOREIGN_SHARE = 1 / 3  # of the filled cells; a bonus tile or an odd font spoils fewer
MIN_TILES = 3  # that are needed to vouch for a grid when the locator cannot; a logo and a score box pass for two


@dataclass(frozen=True, slots=True)
class NoBoard:
    reason: Remark
    holds_tiles: bool = False  # it is a 2048 board, but not one that can be read


def why_no_board(image: Pixels, grid: Grid, belief: Belief) -> NoBoard | None:
    shape, is_clear_grid = (grid.rows, grid.columns), grid.extent_confidence >= THRESHOLDS["extent"]
    numbers, others = belief.classes[:, [OTHER_NUMBER, NOT_A_TILE]].sum(axis=0)
    filled = (1 - belief.classes[:, EMPTY]).sum()
    tiles = clear_tiles(belief) + is_clear_grid * (belief.classes[:, MOVING] > 0.5).sum()
    if numbers + others > MAX_FOREIGN_SHARE * filled or tiles < (1 if is_clear_grid else MIN_TILES):
        has_numbers = is_clear_grid and numbers > max(1, others)
        return NoBoard(Remark("other-numbers", shape) if has_numbers else NO_GRID)
    if (belief.classes[: grid.columns, OTHER_NUMBER:MOVING].sum(axis=1) > 0.9).all():
        return NoBoard(NO_GRID)  # a row of headings makes it a table
    if lost := tuple(compress(SIDES, _leaves_picture(image, grid, -MAX_LOST))):
        return NoBoard(Remark("cut-off", lost), holds_tiles=True)
    if min(grid.rows, grid.columns) < MIN_SIZE or max(grid.rows, grid.columns) > MAX_SIZE:
        return NoBoard(Remark("other-size", (*shape, MIN_SIZE, MAX_SIZE)), holds_tiles=True)
    return None


def doubt_about_whole(image: Pixels, grid: Grid, belief: Belief) -> Remark | None:
    # Whole boards often stand at the picture's edge, and one of the usual size is seldom a part of another.
    is_at_edge, is_usual = _leaves_picture(image, grid, NEAR_EDGE), grid.rows == grid.columns == USUAL_SIZE
    most = np.where(is_at_edge | is_usual, THRESHOLDS["usual_goes_on"], THRESHOLDS["goes_on"])
    may_go_on, likeliest = belief.goes_on > most, belief.classes.argmax(axis=1)
    if (may_go_on & is_at_edge).any():
        return Remark("touches-edge")
    if may_go_on.any() or grid.extent_confidence < THRESHOLDS["extent"]:
        return Remark("unclear-edge")
    if (likeliest == MOVING).any() or is_interlaced(image, grid):
        return Remark("mid-move")
    if _repeats_rows(likeliest.reshape(grid.rows, -1).tolist()):
        return Remark("repeated-row")
    return None


def clear_tiles(belief: Belief) -> int:
    return int((belief.classes[:, EMPTY + 1 : OTHER_NUMBER] > 0.5).sum())


def _leaves_picture(image: Pixels, grid: Grid, depth: float) -> Mask:
    """For each side, whether a line `depth` cells beyond it leaves the picture."""
    (left, top), (right, bottom) = (0.5, 0.5), (grid.columns - 0.5, grid.rows - 0.5)
    ends = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
    outwards = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)]) * (0.5 + depth)
    points = project(grid.homography, [ends + outwards, np.roll(ends, -1, axis=0) + outwards])
    return np.asarray(((points < 0) | (points > image.shape[1::-1])).any(axis=(0, 2)))


def _repeats_rows(rows: list[list[int]]) -> bool:
    """Whether the board is tall, and the last few rows above a seam come again below it."""
    counts = range(1, len(rows) - len(rows[0]) + 1)
    return any(rows[seam - n : seam] == rows[seam : seam + n] for n in counts for seam in range(n, len(rows) - n + 1))
