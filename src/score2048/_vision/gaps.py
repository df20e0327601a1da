"""The gaps between tiles show the board's own colour. Where they do not, something lies over the board."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from score2048._vision.grid import Grid
from score2048._vision.imaging import Floats, Indexes, Mask, Pixels, project

SAME_COLOUR = 14.0  # grey levels
UNLIKE_BOARD = 55.0  # grey levels; glow and uneven light change a bare board by less
EVEN_SHARE = 0.5  # of the gaps: if so many are alike, they show the board's colour and not a wallpaper
WINDOW_SHARE = 0.6  # the same for finding a window; with fewer, it may be tiles of like colours that touch
IN_PLAIN_VIEW = 12  # votes on the board's colour for a gap between two tiles, which no window hides
ACROSS_A_GAP = np.linspace(-0.07, 0.07, 7)  # in cells; a tile that swells after a merge does not reach this far
ON_THE_FACE = 0.3 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])  # in cells from the centre, clear of digits
MOST_OF_A_FACE = 0.7


@dataclass(frozen=True, slots=True, eq=False)
class Gaps:
    ground: Floats | None  # the board's colour; None if the gaps do not agree on one
    under_window: Mask  # per cell: its own colour runs on across the gaps, as that of a blank window does
    has_sliding_tile: bool = False
    has_invisible_empties: bool = False


def look_at_gaps(image: Pixels, grid: Grid, filled: Mask, covered: Mask) -> Gaps:
    """`filled` and `covered` say which cells hold a tile, and which have something drawn over them."""
    centres = np.indices((grid.columns, grid.rows)).T.reshape(-1, 2) + 0.5
    pairs = _neighbours(grid)
    first, second = centres[pairs]
    across, _ = colours_at(image, grid, (first + second) / 2 + (first - second) * ACROSS_A_GAP[:, None, None])
    between, is_tile = across[len(across) // 2], (filled & ~covered)[pairs]
    is_like = same(across, between)
    ground, support = _ground(between, is_like, is_tile[0] & is_tile[1])
    if support <= EVEN_SHARE:
        return Gaps(None, np.zeros_like(filled))

    faces, _ = colours_at(image, grid, centres + ON_THE_FACE[:, None])
    is_even, like_gap = is_like.all(axis=0), same(faces[:, pairs], between).mean(axis=0)
    bridged = is_even & ~same(between, ground, UNLIKE_BOARD)
    paved = is_even & ~same(between, ground, UNLIKE_BOARD / 2) if covered.any() else bridged  # words suggest a dialog
    runs_on = np.bincount(pairs[(like_gap > MOST_OF_A_FACE) & paved], minlength=len(filled)).astype(bool)
    overhangs = (is_tile & ((like_gap > 0) | ~covered[pairs].any(axis=0))).any(axis=0)
    return Gaps(
        ground,
        under_window=_if_rectangle(runs_on & (support > WINDOW_SHARE), covered, grid.rows),
        has_sliding_tile=bool((bridged & overhangs).any()),
        has_invisible_empties=bool(same(faces[:, ~filled], ground).all(axis=0).any()),
    )


def _neighbours(grid: Grid) -> Indexes:
    """The indexes of the two cells beside each gap, as 2 × gaps."""
    cells = np.arange(grid.rows * grid.columns)
    lower, right = cells[grid.columns :], cells[cells % grid.columns > 0]
    return np.hstack([(lower, lower - grid.columns), (right, right - 1)])


def _ground(between: Floats, is_like: Mask, between_tiles: Mask) -> tuple[Floats, float]:
    """The colour that most gaps have, and its share of the votes. `is_like` says how far across each gap it reaches."""
    votes = np.where(between_tiles, IN_PLAIN_VIEW, 1)
    # A ruled line is no gap. One that is sampled off centre still shows between two other colours.
    is_wide = is_like[2:-2].all(axis=0) | ((is_like[2] | is_like[-3]) & ~(is_like[0] | is_like[-1]))
    support = same(between[:, None], between) @ (votes * is_wide) / votes.sum()
    return between[support.argmax()], float(support.max())


def _if_rectangle(joined: Mask, covered: Mask, rows: int) -> Mask:
    """A window is a rectangle. Blank cells that join in any other shape are empty cells with no outline."""
    table = joined.reshape(rows, -1)
    rectangle = np.outer(table.any(axis=1), table.any(axis=0)).ravel()
    return np.asarray(rectangle & (joined | covered)[rectangle].all())


def colours_at(image: Pixels, grid: Grid, positions: Floats) -> tuple[Floats, Mask]:
    """The nearest pixel to each position, and whether the position is inside the picture."""
    points = np.floor(project(grid.homography, positions)).astype(int)
    x, y = points[..., 0].clip(0, image.shape[1] - 1), points[..., 1].clip(0, image.shape[0] - 1)
    return image[y, x].astype(np.float32), (x == points[..., 0]) & (y == points[..., 1])


def same(first: Floats, second: Floats, within: float = SAME_COLOUR) -> Mask:
    return np.asarray((first - second) ** 2 @ np.ones(3, np.float32) < within**2)
