"""Examples and loss for the network that looks at whole cells."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from models.synthetic.panels import draw_panel
from models.synthetic.scenes import draw_clutter
from models.synthetic.wear import askew
from models.training.cells import ONE_HOT, draw_cells
from models.training.fit import Forward
from models.training.replay import Example, draw_batch, mean_loss, naming_errors, placing_errors
from score2048._record.observation import Box
from score2048._vision.engines.alphabet import NOT_A_TILE
from score2048._vision.engines.builtin import TILE_OUTPUT_SPLITS, TURNED_SHARE
from score2048._vision.engines.inputs import TILE_SIDE, tile_crop, tile_planes


def examples(rng: Random, held_out: bool = False) -> Iterator[Example]:
    """The cells of one board, and now and then other interface or a photo."""
    for cell in draw_cells(rng, held_out):
        crop = tile_crop(cell.canvas, cell.slot)
        crop = askew(rng, crop, 2) if rng.random() < 0.25 else crop
        yield Example(crop, cell.answer, cell.covered, cell.place_in(cell.slot))
    if rng.random() < 0.1:
        yield Example(tile_crop(draw_panel(rng, 192, 192)[0], Box(0, 0, 192, 192)), ONE_HOT[NOT_A_TILE])
    if rng.random() < 0.3 and (photo := draw_clutter(rng, TILE_SIDE)).std(axis=(0, 1)).mean() > 25:
        yield Example(photo, ONE_HOT[NOT_A_TILE])


def loss(rng: Random, data: list[Example], forward: Forward) -> Tensor:
    batch, shift = draw_batch(rng, data), np.array([rng.randint(-2, 2) for _ in "xy"])
    turns = [rng.randint(1, 3) * (rng.random() < TURNED_SHARE) for _ in batch]
    planes = tile_planes([np.rot90(example.crop, turn).copy() for example, turn in zip(batch, turns, strict=True)])
    outputs = forward(np.roll(planes, shift, (3, 2))).flatten(1)
    classes, covered, turned, places = outputs.tensor_split(TILE_OUTPUT_SPLITS, dim=1)

    turns, is_covered = torch.tensor(turns), torch.tensor([float(example.covered) for example in batch])
    naming = naming_errors(classes, batch)
    covering = functional.binary_cross_entropy_with_logits(covered[:, 0], is_covered, reduction="none")
    turning = functional.cross_entropy(turned, turns, reduction="none")
    placing = placing_errors(places, batch, shift)
    losses = (naming + placing) * (turns == 0) + (covering + turning) / 2
    return mean_loss(losses, naming + covering / 2 + placing**2, batch)
