"""Find where the score on the screen changes by more than the board accounts for."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from score2048._scoring import ceiling
from score2048._timeline.moves import tiles_of
from score2048._timeline.positions import Sighting

_MOST_POINTS = 2  # times the usual points, in the most generous app


def score_jumps(sightings: Sequence[Sighting]) -> list[tuple[Sighting, Sighting]]:
    """The sightings on either side of each jump. A score that is back in line at the next sighting was misread."""
    scored = [seen for seen in sightings if seen.score]
    strays = {
        seen
        for before, seen, after in zip(scored, scored[1:], scored[2:], strict=False)
        if _is_jump(before, seen) and _is_jump(seen, after) and not _is_jump(before, after)
    }
    steady = [seen for seen in scored if seen not in strays]
    return [(before, after) for before, after in pairwise(steady) if _is_jump(before, after)]


def _is_jump(before: Sighting, after: Sighting) -> bool:
    """Nothing is said of an undo or a restart, since apps differ in what those do to the score."""
    if before.score is None or after.score is None or after.total < before.total:
        return False
    merged = ceiling(tiles_of(after.board)) - ceiling(tiles_of(before.board))
    rounding = max(before.score.step, after.score.step) - 1
    most = _MOST_POINTS * max(0, merged) + after.total - before.total  # some apps show the sum of the tiles
    return not -rounding <= after.score.value - before.score.value <= most + rounding
