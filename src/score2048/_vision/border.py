"""What lies along and beyond the four sides of a board, which shows whether all of it is in view."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from score2048._vision.gaps import Gaps, colours_at, same
from score2048._vision.grid import Grid
from score2048._vision.imaging import Floats, Mask, Pixels, outline, project

SIDES = ("top row", "right column", "bottom row", "left column")  # the order of everything that is per side
SLIVER_DEPTHS = (0.03, 0.08)  # in cells beyond a gap: where a sliver of the next row is looked for
NEXT_ROW = 0.7  # in cells beyond a side: further than any frame
MOST_OF_A_SIDE = 0.7  # the glow of a large tile lights less of it

_ALONG = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
_OUTWARDS = np.roll(_ALONG, 1, axis=0)
_ROOM_DEPTHS = np.linspace(-1, 1, 101)


@dataclass(frozen=True, slots=True, eq=False)
class Border:
    hidden: Mask  # per side
    slivers: Mask  # per side: more cells begin beyond it
    has_spare_row: bool = False  # empty cells are invisible, and the frame is a row further out on one side


def room_around(image: Pixels, grid: Grid) -> Floats:
    """For each side, how many cells, up to one, lie between it and the picture's edge; negative if it is beyond."""
    ends = np.array([(0.5, cells - 0.5) for cells in (grid.columns, grid.rows) * 2])
    points = project(grid.homography, _beside(grid, ends, _ROOM_DEPTHS))
    x, y = points[..., 0], points[..., 1]
    inside = (x >= 0) & (x <= image.shape[1]) & (y >= 0) & (y <= image.shape[0])
    return np.asarray(2 * inside.mean(axis=0).min(axis=1) - 1)


def look_at_border(image: Pixels, grid: Grid, gaps: Gaps) -> Border:
    if gaps.ground is None:
        return Border(*np.zeros((2, 4), bool))
    # The middles of cells alternate with the gaps between them. A short side repeats some.
    count, half_gap = max(grid.rows, grid.columns), (1 - grid.tile_share) / 2
    steps = np.array([np.arange(2 * count - 1) % (2 * cells) + 1 for cells in (grid.columns, grid.rows) * 2]) / 2
    depths = np.array([0, *(half_gap + depth for depth in SLIVER_DEPTHS), NEXT_ROW])
    colours, inside = colours_at(image, grid, _beside(grid, steps, depths))
    is_ground = same(colours, gaps.ground)
    on_ground = is_ground & inside
    off_at_cells = (inside & ~is_ground)[..., ::2].sum(axis=2) > MOST_OF_A_SIDE * count
    slivers = off_at_cells & (on_ground[..., 1::2].sum(axis=2) > MOST_OF_A_SIDE * (count - 1))
    goes_on, ends = on_ground[-1].all(axis=1), off_at_cells[-1]
    has_spare_row = gaps.has_invisible_empties and bool((goes_on & np.roll(ends, 2)).any())
    return Border(off_at_cells[0], slivers[1:-1].any(axis=0), has_spare_row)


def _beside(grid: Grid, steps: Floats, depths: Floats) -> Floats:
    """Positions in cells, as depths × sides × steps: so far along each side, clockwise, and so far out from it."""
    on_sides = outline(grid.columns, grid.rows)[:, None] + steps[..., None] * _ALONG[:, None]
    return np.asarray(on_sides + depths[:, None, None, None] * _OUTWARDS[:, None])
