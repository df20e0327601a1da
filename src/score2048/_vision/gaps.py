"""The gaps between tiles show the board's own colour. Where they do not, something lies over the board or cuts it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from score2048._vision.grid import Grid
from score2048._vision.imaging import Floats, Mask, Pixels, project

SAME_COLOUR = 14.0  # grey levels
MIN_GAP = 0.04  # in cells; a narrower one is too easily missed by a sample
EVEN_SHARE = 0.5  # of the crossings: if so many are alike, they show the board's colour and not a wallpaper
SLIVER_DEPTHS = (0.03, 0.08)  # in cells beyond a gap: where a sliver of the next row is looked for
SLIVER_SHARE = 0.7  # of a side; the glow of a large tile lights less of it


@dataclass(frozen=True, slots=True, eq=False)
class Gaps:
    """The sides are in the order top, right, bottom, left."""

    under_window: Mask  # per cell: its own colour runs on across the gaps, as that of a blank window does
    border_hidden: Mask  # per side
    slivers: Mask  # per side: more cells begin beyond it


def look_at_gaps(image: Pixels, grid: Grid) -> Gaps:
    lattice = np.indices((grid.columns + 1, grid.rows + 1)).T
    crossings, middles = _colours(image, grid, lattice[1:-1, 1:-1]), _colours(image, grid, lattice[:-1, :-1] + 0.5)
    alike = _same(crossings.reshape(-1, 1, 3), crossings.reshape(-1, 3)).mean(axis=1)
    ground = crossings.reshape(-1, 3)[alike.argmax()]
    if 1 - grid.tile_share < MIN_GAP or alike.max() < EVEN_SHARE:
        return Gaps(np.zeros(grid.rows * grid.columns, bool), np.zeros(4, bool), np.zeros(4, bool))

    around = np.pad(crossings, ((1, 1), (1, 1), (0, 0)), constant_values=np.nan)
    corners = np.stack([around[:-1, :-1], around[:-1, 1:], around[1:, :-1], around[1:, 1:]])
    under_window = _same(corners, middles).any(axis=0) & ~_same(middles, ground, 2 * SAME_COLOUR)
    sides = np.array([_top_side(image, grid.turned(quarters), ground) for quarters in (0, 3, 2, 1)])
    return Gaps(under_window.ravel(), *sides.T)


def _top_side(image: Pixels, grid: Grid, ground: Floats) -> tuple[bool, bool]:
    """Whether its border is hidden, and whether slivers lie beyond it."""
    half_gap = (1 - grid.tile_share) / 2
    heights = [0, *(-half_gap - depth for depth in SLIVER_DEPTHS)]
    points = np.stack(np.meshgrid(np.arange(1, 2 * grid.columns) / 2, heights), axis=-1)
    colours = _colours(image, grid, points)
    on_ground, seen = _same(colours, ground), ~np.isnan(colours[..., 0])
    slivers = np.minimum((seen & ~on_ground)[1:, ::2].mean(axis=1), on_ground[1:, 1::2].mean(axis=1)) > SLIVER_SHARE
    return bool((seen & ~on_ground)[0, ::2].mean() > SLIVER_SHARE), bool(slivers.any())


def _colours(image: Pixels, grid: Grid, positions: Floats) -> Floats:
    """NaN outside the picture."""
    points = np.floor(project(grid.homography, positions)).astype(int)
    inside = points.clip(0, np.subtract(image.shape[1::-1], 1))
    return np.where((points == inside).all(axis=-1, keepdims=True), image[inside[..., 1], inside[..., 0]], np.nan)


def _same(first: Floats, second: Floats, within: float = SAME_COLOUR) -> Mask:
    return np.asarray(np.linalg.norm(first - second, axis=-1) < within)
