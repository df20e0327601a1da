"""A blank piece of a dialog or window reads as empty, so an empty cell with no outline must be vouched for."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from score2048._record.observation import Cell
from score2048._vision.engines.alphabet import EMPTY, NOT_A_TILE
from score2048._vision.imaging import Floats, Mask
from score2048._vision.locate.candidate import Candidate
from score2048._vision.tiles.fusion import Belief

SAME_GROUND = 16.0  # grey levels; an empty cell that differs more from the board would have shown an outline
TOUCHING = 0.95  # tile over pitch; above it the board's own colour may be nowhere to be seen
EVEN_SHARE = 0.8  # of the corners between tiles: if so many are alike, they show the board's own colour
COLOUR_PROOF = 10.0  # likelihood ratio at which the strip beside a button shows that a cell is empty


def with_hidden_cells_doubted(candidate: Candidate, belief: Belief, cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    hidden = _hidden(candidate, belief, np.array([cell.value == 0 for cell in cells]))
    return tuple(
        replace(cell, value=None, confidence=0.0, evidence=(), doubtful=True) if is_hidden else cell
        for cell, is_hidden in zip(cells, hidden, strict=True)
    )


def _hidden(candidate: Candidate, belief: Belief, empty: Mask) -> Mask:
    outlined = np.array([place in candidate.outlined for place in candidate.grid.places])
    suspect: Mask = empty & ~outlined
    if not suspect.any():
        return suspect
    covered = belief.covered | (belief.digits.argmax(axis=1) == NOT_A_TILE)
    faces, corners = belief.faces.colours[:, 0], belief.faces.corners
    clear = np.asarray(~_around(np.pad((suspect | covered).reshape(candidate.grid.rows, -1), 1)).any(axis=0))
    ground, true_empties = corners[clear], faces[empty & outlined & ~covered]
    has_gaps = outlined.any() and clear.any() and candidate.grid.tile_share < TOUCHING
    if not (covered.any() or has_gaps or len(true_empties)):
        return np.zeros_like(suspect)  # touching tiles on a bare ground: there is nothing to compare with

    like_an_empty = _among(faces, true_empties)
    if has_gaps or _is_even(corners[1:-1, 1:-1][clear[1:-1, 1:-1]]):
        like_an_empty &= _around(_among(corners, ground)).mean(axis=0).ravel() >= 0.5  # a window hides the gaps too
    seen_beside_cover = covered & (belief.colour[:, EMPTY] > COLOUR_PROOF)
    return np.asarray(suspect & ~(like_an_empty | _among(faces, ground) | seen_beside_cover))


def _around(points: Mask) -> Mask:
    """The four neighbours of each place between `points`: the corners of a slot, or the slots at a corner."""
    return np.stack([points[:-1, :-1], points[:-1, 1:], points[1:, :-1], points[1:, 1:]])


def _among(colours: Floats, known: Floats) -> Mask:
    return np.asarray((np.linalg.norm(colours[..., None, :] - known, axis=-1) < SAME_GROUND).any(axis=-1))


def _is_even(colours: Floats) -> bool:
    return len(colours) > 1 and bool(_among(colours, np.median(colours, axis=0)[None]).mean() >= EVEN_SHARE)
