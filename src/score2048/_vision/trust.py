"""Whether a grid that was read is a 2048 board, and what its geometry says against trusting it."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from score2048._observed import Cell
from score2048._vision.locate.candidate import Candidate
from score2048._vision.ocr.alphabet import EMPTY, NOT_A_TILE, OTHER_NUMBER
from score2048._vision.tiles.fusion import Belief

MAX_FOREIGN_SHARE = 0.34  # of the filled slots; a sliding tile or an odd font spoils fewer than this
MIN_TILES_UNOUTLINED = 2  # where outlines don't show the whole grid, one number is no board
PLAIN = 0.7  # a slot read less surely counts neither for nor against being a board
SAME_GROUND = 16.0  # grey levels; an empty cell that differs more from the board would have shown an outline
TOUCHING = 0.95  # tile over pitch; above it the board's own colour is nowhere to be seen
COLOUR_PROOF = 10.0  # likelihood ratio at which the strip beside a button shows that a cell is empty
USUAL_SIZE = 4
NO_GRID = "no grid of tiles was found"


@dataclass(frozen=True, slots=True)
class NoBoard:
    reason: str
    final: bool = False  # whatever overlaps this grid is a part of it, and no board either


def without_button_row(candidate: Candidate, belief: Belief) -> Candidate | None:
    """The square that is left when a row of tile-sized buttons or score boxes lines up above or below the board."""
    grid = candidate.grid
    if grid.rows != grid.columns + 1 or grid.columns < USUAL_SIZE or len(candidate.outlined) < len(grid.places):
        return None
    foreign = (belief.digits.argmax(axis=1) >= OTHER_NUMBER).reshape(grid.rows, -1).mean(axis=1) > 0.5
    if foreign[0] == foreign[-1]:
        return None
    first = int(foreign[0])
    grid = replace(grid, top=grid.top + first * grid.pitch_y, rows=grid.columns)
    outlined = frozenset((row - first, column) for row, column in candidate.outlined) & frozenset(grid.places)
    return replace(candidate, grid=grid, outlined=outlined, flaw=None)


def refusal(candidate: Candidate, belief: Belief) -> NoBoard | None:
    kinds = belief.digits.argmax(axis=1)
    clear = (belief.covered < 0.5) & (belief.digits.max(axis=1) > PLAIN)
    numbers, things = (int(((kinds == kind) & clear).sum()) for kind in (OTHER_NUMBER, NOT_A_TILE))
    tiles = int((belief.fused[:, EMPTY + 1 : OTHER_NUMBER].max(axis=1) > PLAIN)[kinds < OTHER_NUMBER].sum())
    is_whole = not candidate.flaw and len(candidate.outlined) >= len(kinds) - 1
    too_few = (
        tiles < (1 if is_whole or candidate.flaw else MIN_TILES_UNOUTLINED) or tiles < (kinds >= OTHER_NUMBER).sum()
    )
    if not too_few and numbers + things <= MAX_FOREIGN_SHARE * (tiles + numbers + things):
        return NoBoard(candidate.flaw, final=True) if candidate.flaw else None
    if candidate.flaw or len(candidate.outlined) < len(kinds) / 2:
        return NoBoard(NO_GRID)
    what = "numbers that are not powers of two" if numbers > things else "no 2048 tiles"
    return NoBoard(f"a {candidate.grid.rows}×{candidate.grid.columns} grid was found, but it holds {what}", is_whole)


def doubt_of(candidate: Candidate, cells: tuple[Cell, ...]) -> str | None:
    """Without a frame, only visible empty cells show where a board ends; a full 4×4 is taken at its word."""
    empties = {(cell.row, cell.column) for cell in cells if cell.value == 0}
    is_bounded = candidate.framed or empties & candidate.outlined or (not empties and candidate.grid.rows >= USUAL_SIZE)
    return candidate.doubt or (None if is_bounded else "the board's edge cannot be seen, so it may be larger")


def with_hidden_cells_doubted(candidate: Candidate, belief: Belief, cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """A blank piece of a dialog reads as empty, so an empty cell with no outline needs a colour that vouches for it."""
    outlined = np.array([(cell.row, cell.column) in candidate.outlined for cell in cells])
    empty = np.array([cell.value == 0 for cell in cells])
    suspect = empty & ~outlined
    covered = (belief.covered > 0.5) | (belief.digits.argmax(axis=1) == NOT_A_TILE)
    colours, ground = belief.faces.colours[:, 0], belief.faces.corners[_clear_corners(suspect | covered, candidate)]
    has_gaps = outlined.any() and candidate.grid.tile_share < TOUCHING and len(ground)
    if not (covered.any() or has_gaps):
        return cells
    genuine = np.vstack([colours[empty & outlined & ~covered], ground])
    vouched = (np.linalg.norm(colours[:, None] - genuine, axis=2) < SAME_GROUND).any(axis=1)
    hidden = suspect & ~vouched & ~(covered & (belief.colour[:, EMPTY] > COLOUR_PROOF))
    return tuple(
        replace(cell, value=None, confidence=0.0, evidence=(), doubtful=True) if is_hidden else cell
        for cell, is_hidden in zip(cells, hidden, strict=True)
    )


def _clear_corners(slots: NDArray[np.bool_], candidate: Candidate) -> NDArray[np.bool_]:
    """The corners that touch none of `slots`."""
    padded = np.pad(slots.reshape(candidate.grid.rows, -1), 1)
    return np.asarray(~(padded[:-1, :-1] | padded[:-1, 1:] | padded[1:, :-1] | padded[1:, 1:]))
