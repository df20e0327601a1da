"""Find where the score on the screen changes by more than the board accounts for."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from score2048._record.observation import Board, ShownScore
from score2048._scoring import ceiling
from score2048._scoring.moves import tile_sum, tiles_of

_MOST_POINTS = 2  # times the usual points, in the most generous app


class Scored(NamedTuple):
    """A score that was read beside a settled board."""

    seconds: float
    board: Board
    score: ShownScore
    game: int = 1


def score_jumps(scored: Sequence[Scored]) -> list[tuple[Scored, Scored]]:
    """The scores on either side of each jump. A score that is back in line at the next reading was misread."""
    strays = {
        seen
        for before, seen, after in zip(scored, scored[1:], scored[2:], strict=False)
        if _is_jump(before, seen) and _is_jump(seen, after) and not _is_jump(before, after)
    }
    steady = [seen for seen in scored if seen not in strays]
    return [(before, after) for before, after in pairwise(steady) if _is_jump(before, after)]


def _is_jump(before: Scored, after: Scored) -> bool:
    """Nothing is said of an undo or a restart, since apps differ in what those do to the score."""
    gain = tile_sum(after.board) - tile_sum(before.board)
    if gain < 0 or before.game != after.game:
        return False
    merged = ceiling(tiles_of(after.board)) - ceiling(tiles_of(before.board))
    rounding = max(before.score.step, after.score.step) - 1
    most = _MOST_POINTS * max(0, merged) + gain  # some apps show the sum of the tiles
    return not -rounding <= after.score.value - before.score.value <= most + rounding
