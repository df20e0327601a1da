"""The few sums of a board on which every figure depends."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from score2048._scoring.validation import checked_rows

POINTS_PER_FOUR = 4  # a 4 that appears skips the merge of two 2s, and the points for it
STARTING_TILES = 2


@dataclass(frozen=True, slots=True)
class Totals:
    """`units` is the tile sum counted in 2s. `most_fours` is how many 4s the tiles from 4 up are made of."""

    ceiling: int
    units: int
    most_fours: int
    top_tile: int

    @classmethod
    def of(cls, tiles: object) -> Totals:
        values = [tile for row in checked_rows(tiles) for tile in row if tile]
        return cls(
            ceiling=sum(tile * (_log2(tile) - 1) for tile in values),
            units=sum(values) // 2,
            most_fours=sum(tile // 4 for tile in values),
            top_tile=max(values, default=0),
        )

    @property
    def twos_on_board(self) -> int:
        return self.units - 2 * self.most_fours

    def score_with(self, fours: int) -> int:
        return self.ceiling - POINTS_PER_FOUR * fours

    def new_tiles_with(self, fours: int) -> int:
        return self.units - fours

    def estimate(self, four_chance: float) -> Fraction:
        # The chance is taken as written (1/10, not the float nearest to it), so no float noise arises.
        return self.ceiling - POINTS_PER_FOUR * self.most_fours * Fraction(repr(four_chance))


def _log2(tile: int) -> int:
    return tile.bit_length() - 1
