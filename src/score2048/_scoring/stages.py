"""How far a game has come, and whether it can get from one such stage to another in any number of moves."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate, starmap, zip_longest
from operator import sub
from typing import NamedTuple, Protocol

from score2048._scoring.totals import POINTS_PER_FOUR


class _OnScreen(Protocol):
    """A score, and the worth of its last digit."""

    @property
    def value(self) -> int: ...
    @property
    def step(self) -> int: ...


class Stage(NamedTuple):
    """`tiles` has the largest first. `fours` is how many new tiles were 4s, if the standard rules give this score."""

    tiles: list[int]
    total: int
    score: _OnScreen | None
    fours: int | None

    @classmethod
    def of(cls, values: Iterable[int | None], score: _OnScreen | None) -> Stage:
        tiles = sorted(filter(None, values), reverse=True)
        total, fours = sum(tiles), None
        if score and score.step == 1:
            ceiling = sum([tile * (tile.bit_length() - 2) for tile in tiles])
            count, rest = divmod(ceiling - score.value, POINTS_PER_FOUR)
            fours = count if not rest and 0 <= 4 * count <= total - 2 * tiles.count(2) else None
        return cls(tiles, total, score, fours)

    def tiles_can_become(self, later: Stage) -> bool:
        """Tiles only merge, so the n largest never add up to less than they did."""
        gains = starmap(sub, zip_longest(later.tiles, self.tiles, fillvalue=0))
        return min(accumulate(gains), default=0) >= 0

    def score_can_become(self, later: Stage) -> bool:
        """The score never falls, and the 4s that it implies must be among the tiles that appeared in between."""
        if self.fours is not None and later.fours is not None:
            return 0 <= 4 * (later.fours - self.fours) <= later.total - self.total
        return not (self.score and later.score) or self.score.value <= later.score.value
