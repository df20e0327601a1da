"""Examples and loss for the board network. Its digits come from the tile network in the shipped model folder."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from models.synthetic import extents
from models.synthetic.extents import NO_ANSWER, Extent
from models.synthetic.samples import draw_sample
from models.synthetic.scenes import draw_clutter, draw_other_screen
from models.synthetic.tables import draw_table
from models.synthetic.wear import tinted, worn_or_photographed
from models.training.fit import Forward
from score2048._vision.board.inputs import board_in_ring, board_inputs
from score2048._vision.engines.alphabet import EMPTY, NOT_A_TILE, VALUES
from score2048._vision.engines.builtin import read_upright_tiles
from score2048._vision.engines.engine import Digits
from score2048._vision.engines.networks import softmax
from score2048._vision.grid import Grid
from score2048._vision.imaging import outline, scaling
from score2048._vision.straighten import straighten

BATCH_CELLS, BATCHES_PER_STEP = 160, 4
MIN_CHANCE = 0.25  # of being drawn, for an example that the network already knows
# Covers and moves are drawn often, for variety. At full weight, they would cast doubt on every odd empty or pale cell.
RARE_WEIGHT = 0.12
PARTIAL_WEIGHT = 0.4  # likewise for a part of a board, or every board that fills its window would be doubted
OBLONG_WEIGHT = 0.05  # for a part of an oblong board, which looks square: few boards are oblong
COLOUR_WEIGHT = 0.05  # in the loss, against the cells' classes


@dataclass(slots=True)
class Example:
    overview: np.ndarray
    digits: np.ndarray  # rows × columns × (the tile network's classes, and "covered")
    tile_share: float
    answers: np.ndarray  # rows × columns
    goes_on: tuple[bool, ...]
    weight: float
    chance: float = 1  # of being kept when it is drawn


def examples(rng: Random, held_out: bool = False) -> Iterator[Example]:
    kind = rng.random()
    if kind < 0.035:
        yield _seen(rng, _no_board(rng), 9)
        return
    sample = draw_sample(rng, held_out, for_digits=False, margin=1.8 if kind < 0.06 else 0.8)
    extent = extents.overlong(rng, sample) if kind < 0.06 else extents.whole(rng, sample)
    weight = RARE_WEIGHT if sample.is_rare else 1
    yield _seen(rng, extent, sample.detail, weight)
    is_square = sample.grid.rows == sample.grid.columns
    weight *= 1 if is_square else OBLONG_WEIGHT
    if kind > 0.72 and (is_square or rng.random() < 0.5):
        yield _seen(rng, extents.partial(rng, extent), sample.detail, weight * PARTIAL_WEIGHT)
    if not sample.is_rare and (overlooked := extents.overlooked(extent)):
        yield _seen(rng, overlooked, sample.detail, weight)


def loss(rng: Random, data: list[Example], forward: Forward) -> Tensor:
    """Examples that are known are drawn less often, and weighted to make up for it."""
    total, weight = 0, 0
    for batch in _batches(rng, data):
        inputs, answers, goes_on = zip(*(_varied(rng, example) for example in batch), strict=True)
        classes, colour, sides = forward(*(np.stack([each[name] for each in inputs]) for name in inputs[0]))
        answers, goes_on = torch.from_numpy(np.stack(answers)), torch.tensor(goes_on, dtype=torch.float32)
        values = answers.where(answers < len(VALUES), NO_ANSWER)
        naming, colouring = (
            functional.cross_entropy(logits.mT, truth, ignore_index=NO_ANSWER, reduction="none").sum(1)
            for logits, truth in ((classes, answers), (colour, values))
        )
        errors = naming + functional.binary_cross_entropy_with_logits(sides, goes_on, reduction="none").sum(1)
        weights = torch.tensor([example.weight / example.chance for example in batch])
        total, weight = total + (weights * (errors + COLOUR_WEIGHT * colouring)).sum(), weight + weights.sum()
        for example, error in zip(batch, errors.tolist(), strict=True):
            example.chance = min(1, MIN_CHANCE + (example.weight * error) ** 0.5)
    return total / weight


def _batches(rng: Random, data: list[Example]) -> Iterator[list[Example]]:
    """The boards of a batch have one shape."""
    drawn = [example for example in rng.choices(data, k=min(len(data), 3000)) if rng.random() < example.chance]
    for shape in (sorted(example.answers.shape) for example in drawn[:BATCHES_PER_STEP]):
        rng.shuffle(drawn)
        yield [example for example in drawn if sorted(example.answers.shape) == shape][
            : BATCH_CELLS // math.prod(shape)
        ]


def _no_board(rng: Random) -> Extent:
    if rng.random() < 0.35:
        pixels, grid = draw_table(rng)
        return Extent(pixels, grid, np.full((grid.rows, grid.columns), NOT_A_TILE))
    pixels = draw_clutter(rng, 256) if rng.random() < 0.3 else draw_other_screen(rng).pixels
    (height, width), (rows, columns) = pixels.shape[:2], rng.choices((3, 4, 4, 5), k=2)
    pitch = rng.uniform(0.5, 1) * min(width / columns, height / rows)
    left, top = rng.uniform(0, width - columns * pitch), rng.uniform(0, height - rows * pitch)
    grid = Grid(rows, columns, scaling(pitch, pitch, left, top))
    return Extent(pixels, grid, np.full((rows, columns), NOT_A_TILE))


def _seen(rng: Random, extent: Extent, detail: float, weight: float = 1) -> Example:
    """After wear, and through a grid that is placed as loosely as the locator may place it."""
    grid, pixels = extent.grid, tinted(rng, extent.pixels) if rng.random() < 0.1 else extent.pixels
    pixels, error = worn_or_photographed(rng, pixels, detail), rng.choice((0.005, 0.01, 0.02, 0.02, 0.04))
    corners = outline(grid.columns, grid.rows).astype(np.float32)
    found = corners + np.float32([[rng.gauss(0, error) for _ in "xy"] for _ in corners])
    found += np.float32([rng.gauss(0, error / 2) for _ in "xy"])
    grid = replace(grid, homography=grid.homography @ cv2.getPerspectiveTransform(corners, found))
    grid = grid.levelled() if rng.random() < 0.8 else grid
    view = straighten(pixels, grid)
    digits = read_upright_tiles(view.pixels, view.grid.slots)
    table = np.column_stack([digits.probabilities, digits.covered]).reshape(grid.rows, grid.columns, -1)
    # Likewise rare: a tile that looks empty, because a cover or the wear has wiped out its digits.
    is_wiped = (extent.answers > EMPTY) & (extent.answers < len(VALUES)) & (table[..., EMPTY] > 0.5)
    weight = min(weight, RARE_WEIGHT) / 3 if is_wiped.any() else weight
    return Example(board_in_ring(pixels, grid), table, grid.tile_share, extent.answers, extent.goes_on, weight)


def _varied(rng: Random, example: Example) -> tuple[dict[str, np.ndarray], np.ndarray, list[bool]]:
    """Turned and mirrored, and now and then with digits that were read less well, as in a font never seen."""
    rows, columns = example.answers.shape
    turns, mirror = rng.randrange(4) if rows == columns else rng.choice((0, 2)) + (rows > columns), rng.choice((1, -1))
    overview, table, answers = (
        np.rot90(each, turns)[:, ::mirror] for each in (example.overview, example.digits, example.answers)
    )
    goes_on = [example.goes_on[(side * mirror + turns) % 4] for side in range(4)]

    table, noise = table.reshape(rows * columns, -1), np.random.default_rng(rng.getrandbits(32))
    probabilities, covered = table[:, :-1], table[:, -1]
    is_vague = noise.random((len(table), 1)) < rng.choices((0, 0.06, 0.15, 0.4), (9, 1, 1, 1))[0]
    is_vague &= covered[:, None] < 0.5  # there, vague digits are really in doubt
    sharpness = np.where(is_vague, noise.uniform(0.15, 0.8, is_vague.shape), 1)
    probabilities = softmax(np.log(probabilities + 1e-7) * sharpness + noise.normal(0, 0.5, probabilities.shape))
    tile_share = min(1, example.tile_share + rng.gauss(0, 0.025))
    return board_inputs(overview, Digits(probabilities, covered), tile_share), answers.ravel(), goes_on
