"""Examples and loss for the tile classifier."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from models.synthetic import paint, wording
from models.synthetic.boards import Tile, draw_board, draw_tile, frame_of
from models.synthetic.panels import draw_panel
from models.synthetic.themes import Theme, pick_theme
from models.synthetic.veils import draw_ending, draw_words_through
from models.synthetic.wear import worn
from models.training.fit import Forward
from score2048._record.observation import Box
from score2048._vision.engines.alphabet import EMPTY, NOT_A_TILE, OTHER_NUMBER, TILE_CLASSES, VALUES
from score2048._vision.engines.inputs import standardise, tile_crop
from score2048._vision.grid import Grid
from score2048._vision.imaging import box_between, cut

BATCH = 64
VALUE_WEIGHTS = (3.5, *[1.5] * 6, *[1.2] * 5, *[0.9] * 6)
COVERED_SHARE = 0.02  # of a tile's middle, under words or buttons
HIDDEN_SHARE = 0.93

Example = tuple[np.ndarray, int, bool]  # crop, class, covered


def examples(rng: Random) -> Iterator[Example]:
    """The slots of one generated board, and now and then things that are no slots."""
    theme, size = pick_theme(rng), rng.choice((3, 4, 4, 4))
    smallest = min(theme.digit_height, theme.large_digit_height or 1, 0.17)
    pitch = max(rng.choice((rng.uniform(36, 70), rng.uniform(70, 128))), 5.8 / smallest)
    grid = Grid(pitch * 0.3, pitch * 0.3, pitch * theme.aspect, pitch, size, size)
    canvas = paint.backdrop(rng, grid.box.width + round(pitch * 0.6), grid.box.height + round(pitch * 0.6), theme.page)
    tiles, classes = map(list, zip(*(_any_tile(rng) for _ in grid.places), strict=True))
    draw_board(rng, canvas, grid, theme, tiles)
    if rng.random() < 0.1 and theme.finish != "badge":
        _slide_a_tile(rng, canvas, grid, theme, classes)
    hidden = np.zeros((*canvas.shape[:2], 1), np.uint8)
    if rng.random() < 0.35:
        hidden[..., 0] = draw_ending(rng, canvas, frame_of(grid, theme))
        if rng.random() < 0.25:
            hidden[..., 0] |= draw_words_through(rng, canvas, grid)
    canvas = worn(rng, canvas, smallest * pitch)

    for place, answer in zip(grid.places, classes, strict=True):
        crop, share = tile_crop(canvas, _jittered(rng, grid.slot(*place))), cut(hidden, grid.slot(*place, 0.8)).mean()
        if answer is None or (share > HIDDEN_SHARE and crop.std(axis=(0, 1)).max() < 6):
            continue  # a blank piece of a dialog looks just like an invisible empty cell
        yield crop, NOT_A_TILE if share > HIDDEN_SHARE else answer, share > COVERED_SHARE
    yield from _strays(rng, canvas, grid, tiles)


def loss(rng: Random, data: list[Example], forward: Forward) -> Tensor:
    crops, classes, covered = zip(*rng.choices(data, k=BATCH), strict=True)
    planes = np.roll(np.stack([standardise(crop) for crop in crops]), (rng.randint(-2, 2), rng.randint(-2, 2)), (2, 3))
    logits = forward(planes).flatten(1)
    naming = functional.cross_entropy(logits[:, :TILE_CLASSES], torch.tensor(classes))
    return naming + 0.3 * functional.binary_cross_entropy_with_logits(logits[:, -1], torch.tensor(np.float32(covered)))


def _any_tile(rng: Random) -> tuple[Tile, int]:
    kind, rank = rng.random(), rng.randrange(1, len(VALUES))
    if kind < 0.11:
        return Tile(_other_number(rng), rank), OTHER_NUMBER
    if kind < 0.14:
        text = rng.choice((wording.icon(rng), wording.icon(rng), rng.choice("ACEFHKMNPRTUVWXY+=?"), wording.label(rng)))
        return Tile(text, rank), NOT_A_TILE
    if kind < 0.148:
        return Tile("0", rank), EMPTY
    rank = rng.choices(range(len(VALUES)), VALUE_WEIGHTS)[0]
    return Tile.of(VALUES[rank]), rank


def _other_number(rng: Random) -> str:
    """Numbers of other puzzles, and near misses that make the model look at every digit."""
    while True:
        digits = list(str(rng.choice(VALUES[4:])))
        digits[rng.randrange(len(digits))] = str(rng.randrange(10))
        small, triple, huge = rng.randint(1, 15), 3 * 2 ** rng.randrange(11), 2 ** rng.randint(18, 21)
        value = rng.choice((small, small, small, rng.randrange(100), int("".join(digits)), triple, huge))
        if value not in VALUES:
            return str(value)


def _slide_a_tile(rng: Random, canvas: np.ndarray, grid: Grid, theme: Theme, classes: list[int | None]) -> None:
    """A tile caught between two slots spoils both; one that is popping in or out of size is still itself."""
    row, column = rng.randrange(grid.rows - 1), rng.randrange(grid.columns - 1)
    index, tile = row * grid.columns + column, Tile.of(rng.choice(VALUES[1:9]))
    box = grid.slot(row, column, 1 - theme.gap)
    if classes[index] == 0 and theme.empties != "zero" and theme.digit_height > 0.25:
        draw_tile(rng, canvas, grid.slot(row, column, (1 - theme.gap) * rng.uniform(0.4, 1.15)), theme, tile)
        classes[index] = tile.rank
        return
    travelled, down = rng.uniform(0.3, 0.7), rng.random() < 0.5
    x, y = box.x + travelled * grid.pitch_x * (not down), box.y + travelled * grid.pitch_y * down
    draw_tile(rng, canvas, Box(round(x), round(y), box.width, box.height), theme, tile)
    seen = theme.digit_height > 0.2 and theme.gap > 0.03
    classes[index] = classes[index + (grid.columns if down else 1)] = NOT_A_TILE if seen else None


def _strays(rng: Random, canvas: np.ndarray, grid: Grid, tiles: list[Tile]) -> Iterator[Example]:
    """What a wrongly placed grid would cut: several tiles at once, halves of two, or other interface."""
    if all(tile.text for tile in (*tiles[:2], *tiles[grid.columns : grid.columns + 2])) and rng.random() < 0.7:
        x, y = rng.choice(((0.5, 0), (0, 0.5), (0.5, 0.5)))
        shifted = replace(grid, left=grid.left + x * grid.pitch_x, top=grid.top + y * grid.pitch_y)
        doubled = replace(grid, pitch_x=grid.pitch_x * 2, pitch_y=grid.pitch_y * 2)
        yield tile_crop(canvas, rng.choice((shifted, shifted, doubled)).slot(0, 0)), NOT_A_TILE, False
    if rng.random() < 0.15:
        panel, _ = draw_panel(rng, 192, 192)
        yield tile_crop(panel, Box(0, 0, 192, 192)), NOT_A_TILE, False
        photo = paint.texture(rng, 64, 64, paint.any_colour(rng), rng.uniform(35, 80))
        yield photo, NOT_A_TILE, False


def _jittered(rng: Random, slot: Box) -> Box:
    """As loosely as the locator may place a slot."""
    (x, y), zoom = paint.centre(slot), rng.uniform(0.47, 0.53)
    x, y = x + rng.gauss(0, 0.015) * slot.width, y + rng.gauss(0, 0.02) * slot.height
    return box_between(x - zoom * slot.width, y - zoom * slot.height, x + zoom * slot.width, y + zoom * slot.height)
