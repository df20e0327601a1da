"""2048 by the standard rules, with a player good enough to win. It shares no code with the package."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

DIRECTIONS = ("up", "right", "down", "left")
CROWDED = 3  # empty cells at which the player starts to look a move further, which is slow

# Each scoring rule, with an app's chance of a 4 and the score that it shows for a position.
APPS = (
    ("standard", 0.1, lambda position: position.score),
    ("no-4s", 0, lambda position: position.score),
    *(("more-4s", chance, lambda position: position.score) for chance in (1 / 5, 1 / 4, 1 / 3, 1 / 2)),
    ("half-points", 0.1, lambda position: position.score // 2),
    ("double-points", 0.1, lambda position: position.score * 2),
    ("tile-sum", 0.1, lambda position: sum(map(sum, position.board))),
    ("top-tile", 0.1, lambda position: position.top_tile),
)


@dataclass(frozen=True)
class Position:
    board: tuple
    score: int = 0
    moves: int = 0
    fours: int = 0
    last_move: str | None = None
    new_cell: tuple | None = None

    @property
    def top_tile(self):
        return max(map(max, self.board))


def play(rng, *, size=4, four_chance=0.1):
    """Yield every position of one game, from its two starting tiles until no move is left."""
    position = Position(((0,) * size,) * size)
    position = _with_new_tile(_with_new_tile(position, rng, four_chance), rng, four_chance)
    yield position
    while direction := best_move(position.board):
        position = move(position, direction, rng, four_chance)
        yield position


def move(position, direction, rng, four_chance=0.1):
    board, points = slide(position.board, direction)
    moved = Position(board, position.score + points, position.moves + 1, position.fours, direction)
    return _with_new_tile(moved, rng, four_chance)


def slide(board, direction):
    """The board after a move but before its new tile, and the points earned."""
    is_vertical = direction in ("up", "down")
    lines = zip(*board, strict=True) if is_vertical else board
    lines, points = zip(*map(_to_start if direction in ("up", "left") else _to_end, lines), strict=True)
    return tuple(zip(*lines, strict=True)) if is_vertical else lines, sum(points)


def best_move(board):
    """The direction that the player picks, or None if the game is over."""
    options = _options(board)
    merit = _expected_merit if len(_empty_cells(board)) <= CROWDED else _merit
    return max(options, key=lambda direction: merit(options[direction]), default=None)


@cache
def _to_start(line):
    waiting, result, points = [tile for tile in line if tile], [], 0
    while waiting:
        tile = waiting.pop(0)
        if waiting and waiting[0] == tile:
            tile += waiting.pop(0)
            points += tile
        result.append(tile)
    return (*result, *[0] * (len(line) - len(result))), points


@cache
def _to_end(line):
    result, points = _to_start(line[::-1])
    return result[::-1], points


def _empty_cells(board):
    return [(row, column) for row, line in enumerate(board) for column, tile in enumerate(line) if not tile]


def _placed(board, cell, tile):
    row, column = cell
    return (*board[:row], (*board[row][:column], tile, *board[row][column + 1 :]), *board[row + 1 :])


def _with_new_tile(position, rng, four_chance):
    is_four = rng.random() < four_chance
    cell = rng.choice(_empty_cells(position.board))
    board = _placed(position.board, cell, 4 if is_four else 2)
    return replace(position, board=board, fours=position.fours + is_four, new_cell=cell)


def _options(board):
    return {direction: after for direction in DIRECTIONS if (after := slide(board, direction)[0]) != board}


def _expected_merit(board):
    """The mean, over the cells where a 2 may appear, of the merit of the best reply."""
    lost = -1e9
    cells = _empty_cells(board)
    replies = (_options(_placed(board, cell, 2)).values() for cell in cells)
    return sum(max(map(_merit, boards), default=lost) for boards in replies) / len(cells)


def _merit(board):
    return sum(map(_line_merit, board)) + sum(map(_line_merit, zip(*board, strict=True)))


@cache
def _line_merit(line):
    """Room and pairs are good; a line that both rises and falls is bad, the more so with large tiles."""
    ranks = [max(tile.bit_length() - 1, 0) for tile in line]
    pairs = sum(left == right for left, right in pairwise(filter(None, ranks)))
    steps = [right**4 - left**4 for left, right in pairwise(ranks)]
    disorder = min(sum(step for step in steps if step > 0), -sum(step for step in steps if step < 0))
    return 6 * ranks.count(0) + 30 * pairs - disorder - sum(rank**3.5 for rank in ranks) / 4
