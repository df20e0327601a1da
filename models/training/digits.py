"""Examples and loss for the network that looks closely at a tile's digits."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

import numpy as np
from torch import Tensor

from models.synthetic.wear import askew
from models.training.cells import DrawnCell, draw_cells, is_blank
from models.training.fit import Forward
from models.training.replay import Example, draw_batch, mean_loss, naming_errors, placing_errors
from score2048._vision.engines.alphabet import EMPTY, TILE_CLASSES
from score2048._vision.engines.inputs import WHOLE_FACE, digits_window, tile_crop, tile_planes

PLACE_ERRORS = (0.015, 0.015, 0.09, 0.09)


def examples(rng: Random, held_out: bool = False) -> Iterator[Example]:
    for cell in draw_cells(rng, held_out):
        window = digits_window(cell.slot, _guessed_place(rng, cell))
        crop = askew(rng, tile_crop(cell.canvas, window), 1.2)
        if cell.text or cell.answer[EMPTY] or not is_blank(crop):
            yield Example(crop, cell.answer, place=cell.place_in(window))


def loss(rng: Random, data: list[Example], forward: Forward) -> Tensor:
    batch, shift = draw_batch(rng, data), np.array([rng.randint(-2, 2) for _ in "xy"])
    outputs = forward(np.roll(tile_planes([example.crop for example in batch]), shift, (3, 2))).flatten(1)
    naming = naming_errors(outputs[:, :TILE_CLASSES], batch)
    return mean_loss(naming + placing_errors(outputs[:, TILE_CLASSES:], batch, shift) / 3, naming, batch)


def _guessed_place(rng: Random, cell: DrawnCell) -> np.ndarray:
    """About where the first look would say that the text is. It may take a tile for empty, or point at a smudge."""
    if rng.random() < (0.75 if cell.answer[EMPTY] else 0.08 if cell.text else 0.03):
        return WHOLE_FACE
    if cell.text is None or rng.random() < 0.025:
        return np.array([rng.gauss(0, 0.1), rng.gauss(0, 0.1), rng.uniform(-2, -0.6), rng.uniform(-2.1, -1)])
    errors = np.array([rng.gauss(0, error) for error in PLACE_ERRORS]) * rng.choice((0.7, 1, 1, 1.3, 3))
    return cell.place_in(cell.slot) + errors
