"""Examples and loss for the text finder."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from models.synthetic.marks import uncovered
from models.synthetic.panels import draw_panel
from models.synthetic.wear import worn_or_photographed
from models.training.fit import Forward
from score2048._record.observation import Box
from score2048._vision.engines.inputs import FINDER_STEP_X, FINDER_STEP_Y, FINDER_STRIDE, finder_planes

BATCH = 12
PANEL_WIDTH, PANEL_HEIGHT = 288, 160
CROP_WIDTH, CROP_HEIGHT = 224, 128
CORE_SHARE = 0.5  # of a line's height; the rest is left blank so that stacked lines come apart

Example = tuple[np.ndarray, list[Box]]


def examples(rng: Random, held_out: bool = False) -> Iterator[Example]:
    panel, lines = draw_panel(rng, PANEL_WIDTH, PANEL_HEIGHT, held_out, uncovered)
    yield worn_or_photographed(rng, panel, 9), [line.box for line in lines]


def loss(rng: Random, data: list[Example], forward: Forward) -> Tensor:
    planes, maps = zip(*(_crop(rng, *example) for example in rng.choices(data, k=BATCH)), strict=True)
    truth, found = torch.from_numpy(np.stack(maps)), _unfolded(forward(np.stack(planes)))
    core = truth[:, 0]
    weight = core / truth[:, 1].exp()  # small lines count as much as large ones
    shape_error = functional.smooth_l1_loss(found[:, 1:], truth[:, 1:], reduction="none", beta=0.05).sum(1)
    core_error = functional.binary_cross_entropy_with_logits(found[:, 0], core, 1 + 2 * weight)
    return 5 * core_error + (shape_error * weight).sum() / weight.sum().clamp(min=1)


def _crop(rng: Random, panel: np.ndarray, boxes: list[Box]) -> tuple[np.ndarray, np.ndarray]:
    left, top = rng.randint(0, PANEL_WIDTH - CROP_WIDTH), rng.randint(0, PANEL_HEIGHT - CROP_HEIGHT)
    xs = left + np.arange(FINDER_STEP_X / 2, CROP_WIDTH, FINDER_STEP_X)
    ys = top + np.arange(FINDER_STEP_Y / 2, CROP_HEIGHT, FINDER_STEP_Y)
    maps = np.zeros((3, len(ys), len(xs)), np.float32)
    for box in boxes:
        offsets = (box.y + box.height / 2 - ys) / box.height
        rows = np.abs(offsets) <= CORE_SHARE / 2
        core = np.ix_(rows, np.abs(box.x + box.width / 2 - xs) <= box.width / 2 + 1)
        maps[0][core], maps[1][core], maps[2][core] = 1, np.log(box.height / FINDER_STRIDE), offsets[rows, None]
    return finder_planes(panel[top : top + CROP_HEIGHT, left : left + CROP_WIDTH]), maps


def _unfolded(logits: Tensor) -> Tensor:
    count, _, rows, columns = logits.shape
    down, across = FINDER_STRIDE // FINDER_STEP_Y, FINDER_STRIDE // FINDER_STEP_X
    steps = logits.reshape(count, 3, down, across, rows, columns).permute(0, 1, 4, 2, 5, 3)
    return steps.reshape(count, 3, rows * down, columns * across)
