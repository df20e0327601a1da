"""Show a board and its surroundings upright, so that the later stages need not know about angles."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from score2048._record.observation import Box, Corners
from score2048._vision.grid import Grid
from score2048._vision.imaging import Floats, Pixels, bounding_box, outline, project, scaling, warp

MAX_PITCH = 100  # pixels; the networks are shown less than this
MIN_DEPTH = 0.4  # towards the horizon, the surroundings end where they are this much smaller than the board


@dataclass(frozen=True, slots=True, eq=False)
class Upright:
    pixels: Pixels
    grid: Grid  # level, in this view
    to_picture: Floats

    def corners_of(self, boxes: Sequence[Box], reduction: int) -> list[Corners]:
        """Where boxes of this view are in the full-size picture."""
        starts, sizes = np.split(np.array(boxes)[:, None], 2, axis=2)
        points = project(self.to_picture, starts + outline(1, 1) * sizes) * reduction
        return [tuple(map(tuple, corners)) for corners in points.round().astype(int).tolist()]

    def box_around(self, points: Floats) -> Box:
        """The box of this view that holds some points of the picture."""
        return bounding_box(project(np.linalg.inv(self.to_picture), points).tolist())


def straighten(image: Pixels, grid: Grid, margin: float = 0) -> Upright:
    """`margin` is in board sides. A screenshot is upright already, and is used whole and as it is."""
    size, pitches = np.array([grid.columns, grid.rows]), grid.pitches
    if grid.is_level:
        return Upright(image, grid, np.eye(3))

    pitches = pitches * min(1, MAX_PITCH / pitches.min())
    first, last = _surroundings(image, grid, margin * (pitches * size).max() / pitches)
    to_picture = grid.homography @ scaling(*1 / pitches, *first)
    width, height = np.ceil((last - first) * pitches).astype(int)
    level = replace(grid, homography=scaling(*pitches, *-first * pitches))
    return Upright(warp(image, to_picture, width, height, image[0, 0].tolist()), level, to_picture)


def _surroundings(image: Pixels, grid: Grid, reach: Floats) -> tuple[Floats, Floats]:
    """The first and last position, in cells, of what lies within reach of the board and inside the picture."""
    size = np.array([grid.columns, grid.rows])
    steps = np.stack(np.meshgrid(*np.linspace(-reach, size + reach, 41).T), axis=-1).reshape(-1, 2)
    slope = grid.homography[2]
    depths = (steps @ slope[:2] + slope[2]) / (size / 2 @ slope[:2] + slope[2])
    points = project(grid.homography, steps := steps[depths > MIN_DEPTH])
    seen = np.vstack([steps[((points > 0) & (points < image.shape[1::-1])).all(axis=1)], (0, 0), size])
    spare = (size + 2 * reach) / 40
    return np.maximum(seen.min(axis=0) - spare, -reach), np.minimum(seen.max(axis=0) + spare, size + reach)
