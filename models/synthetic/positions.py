"""What stands on a generated board: tiles as they gather in play, or the pieces of some other game."""

from __future__ import annotations

from random import Random

import numpy as np

from models.synthetic import wording
from models.synthetic.tiles import Tile
from score2048._vision.engines.alphabet import EMPTY, NOT_A_TILE, OTHER_NUMBER, VALUES
from score2048._vision.grid import Grid

TOP_RANK_WEIGHTS = (0, 2, 3, 3, 4, 4, 5, 6, 7, 8, 8, 8, 4, 3, 2, 1, 1, 1)
EVEN_WEIGHTS = (8, *[1.7] * 6, *[1.2] * 5, *[0.7] * 6)  # by rank; enough of each for learning its digits
SIGNS = "ABCEFGHJKLMNPRSTUVWXY+=????"  # but not O, I and Z, which are digits in some fonts


def played(rng: Random, grid: Grid, least_share: float = 0) -> list[Tile]:
    """Tiles gather at one side or corner. `least_share` of the cells are filled, or more."""
    pull = np.array([rng.choice((-1, 0, 1)), rng.choice((-1, 0, 1))])
    top = rng.choices(range(len(VALUES)), TOP_RANK_WEIGHTS)[0]
    order = sorted(grid.places, key=lambda place: pull @ place + rng.gauss(0, 1))
    filled = order[: max(2, round(len(order) * min(1, rng.uniform(least_share, 1.15))))]
    ranks = {place: int(rng.triangular(1, top + 1, 1)) for place in filled} | {filled[0]: top}
    return [Tile.of(VALUES[ranks.get(place, EMPTY)]) for place in grid.places]


def dealt(rng: Random, grid: Grid) -> list[Tile]:
    """Every kind of tile about as often as the others."""
    return [foreign(rng) if rng.random() < 0.1 else Tile.of(rng.choices(VALUES, EVEN_WEIGHTS)[0]) for _ in grid.places]


def other_game(rng: Random, grid: Grid) -> list[Tile]:
    """A sliding puzzle, a sudoku, a word game or a memory game. A few of its numbers may be powers of two."""
    most, blanks = rng.choice((0, 0, 0, 9, 9, 15, 31, 999)), rng.choice((0, 0.06, 0.5))
    back, face_down = Tile(rng.choice("??*X"), rng.randint(1, 5), NOT_A_TILE), rng.choice((0, 0, 0.85))

    def piece() -> Tile:
        if not most:
            return back if rng.random() < face_down else foreign(rng, numbers=0)
        value = rng.randint(1, most)
        return Tile.of(value) if value in VALUES else Tile(str(value), rng.randint(1, 5), OTHER_NUMBER)

    return [Tile.of(0) if rng.random() < blanks else piece() for _ in grid.places]


def with_buttons(rng: Random, tiles: list[Tile], columns: int) -> list[Tile]:
    """The first or last row is not the board's: it has buttons of a tile's size, with short words or icons."""
    rank, has_icons = rng.randint(1, 12), rng.random() < 0.3
    texts = (wording.icon(rng) if has_icons else wording.word(rng)[:4].title() for _ in range(columns))
    buttons = [Tile(text, rank, NOT_A_TILE) for text in texts]
    return rng.choice((buttons + tiles[columns:], tiles[:-columns] + buttons))


def with_spare_room(rng: Random, tiles: list[Tile], grid: Grid) -> list[Tile]:
    """An outer row and an outer column are empty, so the tiles alone would pass for a smaller board."""
    row, column = rng.choice((0, grid.rows - 1)), rng.choice((0, grid.columns - 1))
    return [Tile.of(0) if y == row or x == column else tile for (y, x), tile in zip(grid.places, tiles, strict=True)]


def foreign(rng: Random, numbers: float = 0.8) -> Tile:
    """A number that is no tile or, by the remaining chance, an icon or a word."""
    rank = int(rng.triangular(1, len(VALUES), 1))
    if rng.random() < numbers:
        return Tile(_other_number(rng), rank, OTHER_NUMBER)
    text = rng.choice((wording.icon(rng), rng.choice(SIGNS), rng.choice(SIGNS), wording.label(rng)))
    return Tile(text, rank, NOT_A_TILE)


def abbreviated(rng: Random, tiles: list[Tile]) -> list[Tile]:
    """Large tiles as store apps write them, such as 1K, 16k, 65k or 32.8k."""
    least, letter = rng.choice((1024, 1024, 16384)), rng.choice("kK")
    form = rng.choices(("{binary}", "{whole}", "{decimal:.0f}", "{decimal:.1f}"), (4, 4, 1, 1))[0] + letter

    def written(tile: Tile) -> Tile:
        value = int(tile.text) if tile.text.isdigit() else 0
        if value < least or value & (value - 1):
            return tile
        text = form.format(binary=value // 1024, whole=value // 1000, decimal=value / 1000)
        return Tile(text, tile.rank, tile.answer)

    return [written(tile) for tile in tiles]


def _other_number(rng: Random) -> str:
    """Numbers of other puzzles, and near misses that make the network look at every digit."""
    while True:
        digits = list(str(rng.choice(VALUES[4:])))
        digits[rng.choice((-1, rng.randrange(len(digits))))] = str(rng.randrange(10))
        small, triple, huge = rng.randint(1, 15), 3 * 2 ** rng.randrange(11), 2 ** rng.randint(18, 21)
        value = rng.choices((small, rng.randrange(100), int("".join(digits)), triple, huge), (3, 1.5, 4, 1, 1.2))[0]
        if value not in VALUES:
            return str(value)
