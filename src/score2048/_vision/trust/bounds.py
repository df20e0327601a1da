"""Whether the board may reach further than the grid that was read."""

from __future__ import annotations

import numpy as np

from score2048._record.observation import Cell
from score2048._vision.imaging import Pixels
from score2048._vision.locate.candidate import USUAL_SIZE, Candidate

MIN_SLIVER_ROOM = 0.02  # pitches beyond half a gap: a tile's own shadow reaches no further
MIN_SLIVER_CONTRAST = 12.0  # grey levels against the gaps on both sides
WALLPAPER_MARGIN = 3.0  # a wallpaper varies too, but then the would-be gaps lack the board's colour
MIN_SLIVER_SHARE = 0.6  # of the rows or columns; the glow of a large tile lights fewer


def doubt_of(image: Pixels, candidate: Candidate, cells: tuple[Cell, ...]) -> str | None:
    grid = candidate.grid
    across, down = (grid.left, grid.pitch_x), (grid.top, grid.pitch_y)
    if any(
        _shows_slivers(pixels, *axes, grid.rows, grid.tile_share)
        for pixels, axes in ((image, (across, down)), (image.swapaxes(0, 1), (down, across)))
    ):
        return "more cells begin at the picture's edge, so the board may be cut off"
    return None if _is_bounded(candidate, cells) else "the board's edge cannot be seen, so it may be larger"


def _is_bounded(candidate: Candidate, cells: tuple[Cell, ...]) -> bool:
    """Without a frame, only visible empty cells show where a board ends; a full 4×4 is taken at its word."""
    empties = {(cell.row, cell.column) for cell in cells if cell.value == 0}
    has_visible_empty = bool(empties & candidate.outlined)
    if candidate.grid.rows < USUAL_SIZE:  # more often part of a 4×4, unless every outline is clear
        return candidate.framed or (has_visible_empty and len(candidate.outlined) == len(cells))
    return candidate.framed or has_visible_empty or not empties


def _shows_slivers(
    image: Pixels, across: tuple[float, float], down: tuple[float, float], size: int, tile_share: float
) -> bool:
    """Whether the picture's first or last column of pixels runs through tiles in step with the grid's rows."""
    (left, pitch_x), (top, pitch_y) = across, down
    rows = (top + np.arange(1, 2 * size) * pitch_y / 2).astype(int).clip(0, len(image) - 1)
    for edge, side in ((0, left), (image.shape[1] - 1, left + size * pitch_x)):
        room = (side if edge == 0 else edge - side) / pitch_x
        if (1 - tile_share) / 2 + MIN_SLIVER_ROOM < room < 1:
            middles, gaps = image[rows[::2], edge].astype(np.float32), image[rows[1::2], edge].astype(np.float32)
            before, after = middles[:-1] - gaps, middles[1:] - gaps
            contrast = np.linalg.norm([before, after, before + after], axis=2).min(axis=0)  # a gradient cancels out
            unlike_board = np.linalg.norm(gaps - image[rows[1::2], int(side)], axis=1)
            if (contrast > MIN_SLIVER_CONTRAST + unlike_board * WALLPAPER_MARGIN).mean() > MIN_SLIVER_SHARE:
                return True
    return False
