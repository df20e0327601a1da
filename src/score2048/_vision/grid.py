"""Where a board lies in a picture, at any angle."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from score2048._record.observation import Box
from score2048._vision.imaging import Floats, bounding_box, outline, project, scaling

MIN_SIZE, USUAL_SIZE, MAX_SIZE = 3, 4, 8  # rows or columns of a board
NEARLY_LEVEL = 0.09  # in cells, from each corner to that of a level rectangle


@dataclass(frozen=True, eq=False)
class Grid:
    """`homography` maps a position in cells, from the grid's top left corner, to pixels of the picture."""

    rows: int
    columns: int
    homography: Floats
    tile_share: float = 1  # a tile's side over the pitch
    extent_confidence: float = 1  # that no row or column is missing or too many

    @cached_property
    def corners(self) -> Floats:
        return project(self.homography, outline(self.columns, self.rows))

    @cached_property
    def pitches(self) -> Floats:
        """The mean width and height of a cell, in pixels."""
        corners = self.corners.tolist()
        top, right, bottom, left = map(math.dist, corners, corners[1:] + corners[:1])
        return np.array([(top + bottom) / 2 / self.columns, (left + right) / 2 / self.rows])

    @property
    def pitch_x(self) -> float:
        return float(self.pitches[0])

    @property
    def pitch_y(self) -> float:
        return float(self.pitches[1])

    @property
    def area(self) -> float:
        return self.pitch_x * self.pitch_y * self.rows * self.columns

    @property
    def box(self) -> Box:
        return bounding_box(self.corners.tolist())

    @property
    def places(self) -> list[tuple[int, int]]:
        return [(row, column) for row in range(self.rows) for column in range(self.columns)]

    @property
    def slots(self) -> list[Box]:
        """A slot is a tile with half of the gap around it."""
        return [bounding_box(corners) for corners in self.outlines(self.places).tolist()]

    def slot(self, row: float, column: float, share: float = 1) -> Box:
        return bounding_box(self.outlines([(row, column)], share)[0].tolist())

    def outlines(self, places: ArrayLike, share: float = 1) -> Floats:
        """For each row and column, the corners of the central `share` of its slot."""
        return project(self.homography, np.flip(places, 1)[:, None] + 0.5 + (outline(1, 1) - 0.5) * share)

    def cells_at(self, points: Floats) -> Floats:
        return project(np.linalg.inv(self.homography), points)

    def contains(self, points: Floats) -> bool:
        """Whether any of the points lies on the grid."""
        positions = self.cells_at(points)
        return bool(((positions > 0) & (positions < (self.columns, self.rows))).all(axis=-1).any())

    @property
    def is_level(self) -> bool:
        (across, shear_x, _), (shear_y, down, _), (depth_x, depth_y, scale) = self.homography.tolist()
        return not any((shear_x, shear_y, depth_x, depth_y)) and bool(min(across, down, scale) > 0)

    def levelled(self, within: float = NEARLY_LEVEL) -> Grid:
        """Exactly level if it is nearly so. A screenshot's grid is, and the rest is the locator's error."""
        level = outline(*self.pitches * (self.columns, self.rows))
        level += self.corners.mean(axis=0) - level.mean(axis=0)
        is_near = (np.abs(self.corners - level) < within * self.pitches).all()
        return replace(self, homography=scaling(*self.pitches, *level[0])) if is_near else self

    def part(self, top: float, left: float, rows: int, columns: int) -> Grid:
        return replace(self, rows=rows, columns=columns, homography=self.homography @ scaling(1, 1, left, top))

    def moved(self, across: float, down: float) -> Grid:
        return replace(self, homography=scaling(1, 1, across, down) @ self.homography)

    def turned(self, quarters: int) -> Grid:
        """The grid as it is meant to be read, if its tiles look turned anticlockwise by so many quarters."""
        rows, columns, homography = self.rows, self.columns, self.homography
        for _ in range(quarters):
            rows, columns, homography = columns, rows, homography @ np.array([[0, 1, 0], [-1, 0, rows], [0, 0, 1]])
        return Grid(rows, columns, homography, self.tile_share, self.extent_confidence)
