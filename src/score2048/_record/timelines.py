"""A recording's timeline, which ends on the board that its record shows."""

from __future__ import annotations

from dataclasses import replace

from score2048._record.observation import Observation, Position
from score2048._scoring.moves import same_shape, tile_sum
from score2048._scoring.totals import Totals


def last_game(seen: Observation) -> int:
    """The number of the game that was read. A recording can stop so soon after "New game" that none of it settled."""
    if not seen.timeline:
        return 1
    end, board = seen.timeline[-1], seen.board
    is_later = bool(board and end.board) and (seen.seconds or 0) > end.seconds
    return end.game + (is_later and (not same_shape(board, end.board) or 2 * tile_sum(board) < tile_sum(end.board)))


def ending_on(seen: Observation, shown: Observation) -> tuple[Position, ...]:
    """The timeline of `seen`, with the board and score of `shown` at its end."""
    timeline, score = seen.timeline or (), shown.score.value if shown.score else None
    if timeline and timeline[-1].board in (seen.board, shown.board):
        return (*timeline[:-1], replace(timeline[-1], board=shown.board, in_game=score))
    return (*timeline, Position(seen.seconds or 0, last_game(seen), shown.board, None, score))


def scored(position: Position, four_chance: float | None) -> Position:
    """With no chance it has no estimate, which is how an observation keeps it."""
    tiles = [tile for row in position.board for tile in row]
    if four_chance is None or not tiles or None in tiles:
        return replace(position, estimate=None)
    return replace(position, estimate=float(Totals.of(tiles).estimate(four_chance)))
