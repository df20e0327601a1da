"""Where the cells of an upright board lie."""

from __future__ import annotations

from dataclasses import dataclass

from score2048._record.observation import Box
from score2048._vision.imaging import box_between


@dataclass(frozen=True, slots=True)
class Slots:
    """Equal slots side by side; a slot is a tile with half of the gap around it."""

    left: float
    top: float
    pitch_x: float
    pitch_y: float
    rows: int
    columns: int
    tile_share: float = 1.0  # a tile's side over the pitch

    @property
    def box(self) -> Box:
        right, bottom = self.left + self.columns * self.pitch_x, self.top + self.rows * self.pitch_y
        return box_between(self.left, self.top, right, bottom)

    @property
    def places(self) -> list[tuple[int, int]]:
        return [(row, column) for row in range(self.rows) for column in range(self.columns)]

    @property
    def boxes(self) -> list[Box]:
        return [self.slot(*place) for place in self.places]

    def slot(self, row: int, column: int, share: float = 1.0) -> Box:
        """The central `share` of a slot, which may lie outside the grid."""
        x, y = self.left + (column + 0.5) * self.pitch_x, self.top + (row + 0.5) * self.pitch_y
        reach_x, reach_y = self.pitch_x * share / 2, self.pitch_y * share / 2
        return box_between(x - reach_x, y - reach_y, x + reach_x, y + reach_y)
