"""The gaps between tiles show the board's own colour. Where they do not, something lies over the board or cuts it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from score2048._vision.grid import Grid
from score2048._vision.imaging import Floats, Mask, Pixels, project

SAME_COLOUR = 14.0  # grey levels
UNLIKE_BOARD = 55.0  # grey levels; glow and uneven light change a bare board by less
EVEN_SHARE = 0.5  # of the gaps: if so many are alike, they show the board's colour and not a wallpaper
WINDOW_SHARE = 0.6  # the same for finding a window; with fewer, it may be tiles of like colours that touch
IN_PLAIN_VIEW = 12  # votes on the board's colour for a gap between two tiles, which no window hides
ACROSS_A_GAP = np.linspace(-0.07, 0.07, 7)  # in cells; a tile that swells after a merge does not reach this far
ON_THE_FACE = 0.3 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])  # in cells from the centre, clear of digits
SLIVER_DEPTHS = (0.03, 0.08)  # in cells beyond a gap: where a sliver of the next row is looked for
NEXT_ROW = 0.7  # in cells beyond a side: further than any frame
MOST = 0.7  # of a side; the glow of a large tile lights less of it


@dataclass(frozen=True, slots=True, eq=False)
class Gaps:
    """The sides are in the order top, right, bottom, left."""

    under_window: Mask  # per cell: its own colour runs on across the gaps, as that of a blank window does
    border_hidden: Mask  # per side
    slivers: Mask  # per side: more cells begin beyond it
    has_spare_row: bool = False  # empty cells are invisible, and the frame is a row further out on one side
    has_sliding_tile: bool = False


def look_at_gaps(image: Pixels, grid: Grid, filled: Mask, covered: Mask) -> Gaps:
    """`filled` and `covered` say which cells hold a tile, and which have something drawn over them."""
    centres = np.array(list(np.ndindex(grid.rows, grid.columns)))[:, ::-1] + 0.5
    indexes = np.arange(len(filled)).reshape(grid.rows, -1)
    pairs = np.hstack(
        [np.reshape(ends, (2, -1)) for ends in ((indexes[1:], indexes[:-1]), (indexes[:, 1:], indexes[:, :-1]))]
    )
    first, second = centres[pairs]
    across, _ = _colours(image, grid, (first + second) / 2 + (first - second) * ACROSS_A_GAP[:, None, None])
    between = across[len(across) // 2]
    votes = np.where((filled & ~covered)[pairs].all(axis=0), IN_PLAIN_VIEW, 1)
    is_like = _same(across, between)
    # A ruled line is no gap. One that is sampled off centre still shows between two other colours.
    is_wide = is_like[2:-2].all(axis=0) | (is_like[[2, -3]].any(axis=0) & ~is_like[[0, -1]].any(axis=0))
    support = _same(between[:, None], between) @ (votes * is_wide) / votes.sum()
    if support.max() <= EVEN_SHARE:
        return Gaps(np.zeros_like(filled), *np.zeros((2, 4), bool))

    ground, (faces, _) = between[support.argmax()], _colours(image, grid, centres + ON_THE_FACE[:, None])
    is_even = is_like.all(axis=0)
    bridged = is_even & ~_same(between, ground, UNLIKE_BOARD)
    paved = is_even & ~_same(between, ground, UNLIKE_BOARD / 2) if covered.any() else bridged  # words suggest a dialog
    like_gap = _same(faces[:, pairs], between).mean(axis=0)
    joined = pairs[(like_gap > MOST) & paved]
    overhangs = ((filled & ~covered)[pairs] & ((like_gap > 0) | ~covered[pairs].any(axis=0))).any(axis=0)
    runs_on = np.bincount(joined, minlength=len(filled)).astype(bool) & (support.max() > WINDOW_SHARE)
    sides = [_top_side(image, grid.turned(turn), ground) for turn in (0, 3, 2, 1)]
    hidden, slivers, goes_on, ends = np.array(sides).T
    return Gaps(
        under_window=_if_rectangle(runs_on.reshape(indexes.shape), covered.reshape(indexes.shape)).ravel(),
        border_hidden=hidden,
        slivers=slivers,
        has_spare_row=bool(_same(faces[:, ~filled], ground).all(axis=0).any() and (goes_on & np.roll(ends, 2)).any()),
        has_sliding_tile=bool((bridged & overhangs).any()),
    )


def _if_rectangle(cells: Mask, covered: Mask) -> Mask:
    """A window is a rectangle. Blank cells that join in any other shape are empty cells with no outline."""
    rectangle = np.outer(cells.any(axis=1), cells.any(axis=0))
    return np.asarray(rectangle & (cells | covered)[rectangle].all())


def _top_side(image: Pixels, grid: Grid, ground: Floats) -> list[bool]:
    """Whether its border is hidden, whether slivers lie beyond it, and whether the bare board goes on or ends there."""
    half_gap = (1 - grid.tile_share) / 2
    positions = np.empty((len(SLIVER_DEPTHS) + 2, 2 * grid.columns - 1, 2))
    positions[..., 0] = np.arange(0.5, grid.columns, 0.5)
    positions[..., 1].T[:] = [0, *(-half_gap - depth for depth in SLIVER_DEPTHS), -NEXT_ROW]
    colours, inside = _colours(image, grid, positions)
    is_ground = _same(colours, ground)
    on_ground = is_ground & inside
    off_at_cells = (inside & ~is_ground)[:, ::2].sum(axis=1) > MOST * grid.columns
    slivers = off_at_cells[1:-1] & (on_ground[1:-1, 1::2].sum(axis=1) > MOST * (grid.columns - 1))
    return [off_at_cells[0], slivers.any(), on_ground[-1].all(), off_at_cells[-1]]


def _colours(image: Pixels, grid: Grid, positions: Floats) -> tuple[Floats, Mask]:
    """The nearest pixel to each position, and whether the position is inside the picture."""
    points = np.floor(project(grid.homography, positions)).astype(int)
    x, y = points[..., 0].clip(0, image.shape[1] - 1), points[..., 1].clip(0, image.shape[0] - 1)
    return image[y, x].astype(np.float32), (x == points[..., 0]) & (y == points[..., 1])


def _same(first: Floats, second: Floats, within: float = SAME_COLOUR) -> Mask:
    return np.asarray((first - second) ** 2 @ np.ones(3, np.float32) < within**2)
