"""How two boards are related under the rules of the game. A cell with no guess counts as empty."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise, zip_longest
from math import isqrt
from typing import Literal, TypeAlias

from score2048._errors import BoardError
from score2048._scoring.validation import Tiles, checked_rows

Board: TypeAlias = tuple[tuple[int | None, ...], ...]
Direction: TypeAlias = Literal["up", "down", "left", "right"]

_NEW_TILES = (2, 4)


def tiles_of(board: Board) -> list[int]:
    return [tile or 0 for row in board for tile in row]


def tile_sum(board: Board) -> int:
    return sum(tiles_of(board))


def same_shape(first: Board, second: Board) -> bool:
    return (len(first), len(first[0])) == (len(second), len(second[0]))


def is_opening(board: Board) -> bool:
    tiles = list(filter(None, tiles_of(board)))
    return len(tiles) in (1, 2) and all(tile in _NEW_TILES for tile in tiles)


def is_finished(board: Board) -> bool:
    """Whether the board is full and no neighbours are equal. Only the last row of a typed board can be short."""
    lines = (*board, *zip_longest(*board))
    return all(map(all, board)) and not any(one and one == other for line in lines for one, other in pairwise(line))


def is_one_move(before: Board, after: Board) -> bool:
    """Whether `after` is `before` slid one way, with one new tile."""
    if not same_shape(before, after) or tile_sum(after) - tile_sum(before) not in _NEW_TILES:
        return False
    return any(
        [old for old, new in zip(tiles_of(slid), tiles_of(after), strict=True) if old != new] == [0]
        for slid in slides(before).values()
    )


def is_part_of(board: Board, whole: Board) -> bool:
    """Whether `board` could be `whole` while tiles are hidden, or have yet to appear or to double."""
    pairs = zip(tiles_of(board), tiles_of(whole), strict=False)
    return same_shape(board, whole) and all(final in (tile, 2 * tile) for tile, final in pairs if tile)


def moves(board: Tiles) -> dict[Direction, Board]:
    """The board after each swipe that moves a tile, before the new tile appears. It is empty when the game is over.

    `board` is in rows, or flat if it is square, with 0 for an empty cell. Raises BoardError for anything else.
    """
    rows = checked_rows(board)
    if len(rows) == 1 and (side := isqrt(len(rows[0]))) ** 2 == len(rows[0]):
        rows = tuple(rows[0][row * side :][:side] for row in range(side))
    if len(rows) < 2 or len(set(map(len, rows))) > 1:
        raise BoardError("a board needs two or more rows of one length, or a square number of tiles")
    return slides(rows)


def slides(board: Board) -> dict[Direction, Board]:
    """As `moves`, for a board that needs no checking."""
    columns = tuple(zip(*board, strict=True))
    after: dict[Direction, Board] = {
        "up": tuple(zip(*map(_slid, columns), strict=True)),
        "down": tuple(zip(*(_slid(column[::-1])[::-1] for column in columns), strict=True)),
        "left": tuple(map(_slid, board)),
        "right": tuple(_slid(row[::-1])[::-1] for row in board),
    }
    return {direction: slid for direction, slid in after.items() if slid != board}


def _slid(line: Sequence[int | None]) -> tuple[int, ...]:
    waiting, slid = list(filter(None, line)), []
    while waiting:
        tile = waiting.pop(0)
        slid.append(tile + waiting.pop(0) if waiting[:1] == [tile] else tile)
    return (*slid, *[0] * (len(line) - len(slid)))
