"""Examples and loss for the line reader."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from models.synthetic.panels import draw_panel
from models.synthetic.wear import askew, worn_or_photographed
from models.training.fit import Forward
from score2048._vision.engines.alphabet import HIDDEN, fold
from score2048._vision.engines.ctc import classes_of
from score2048._vision.engines.inputs import LINE_GAP, LINE_HEIGHT, line_crop, line_strip, line_window
from score2048._vision.imaging import box_between

STRIPS, STRIP_WIDTH = 8, 768

Example = tuple[np.ndarray, list[int]]  # crop, CTC classes


def examples(rng: Random, held_out: bool = False) -> Iterator[Example]:
    """The lines of one generated panel, boxed as loosely as the finder may box them."""
    panel, lines = draw_panel(rng, 448, 224, held_out)
    panel = worn_or_photographed(rng, panel, min((line.box.height for line in lines), default=9))
    for line in lines:
        x, y, width, height = line.box
        left, right = (way * rng.uniform(-0.25, 0.5) * height for way in (-1, 1))
        # The finder may end a line where its cover begins.
        left += height * rng.uniform(0, 0.6) * (line.text[0] == HIDDEN != line.text[-1])
        right -= height * rng.uniform(0, 0.6) * (line.text[-1] == HIDDEN != line.text[0])
        top, bottom = (rng.gauss(0, 0.08) * height for _ in range(2))
        crop = line_crop(panel, line_window(box_between(x + left, y + top, x + width + right, y + height + bottom)))
        crop = askew(rng, crop, 100 / crop.shape[1]) if rng.random() < 0.2 else crop
        if crop.shape[1] < STRIP_WIDTH / 2:
            yield crop, classes_of(fold(line.text))


def loss(rng: Random, data: list[Example], forward: Forward) -> Tensor:
    planes, places, targets = np.zeros((STRIPS, 3, LINE_HEIGHT, STRIP_WIDTH), np.float32), [], []
    for index in range(STRIPS):
        crops, texts = zip(*_stripful(rng, data), strict=True)
        strip, spans = line_strip(crops)
        planes[index, :, :, : strip.shape[2]] = strip
        places += [(index, span.start, span.stop - span.start) for span in spans]
        targets += texts
    steps = forward(planes)[:, :, 0].permute(0, 2, 1).log_softmax(2)
    strips, starts, lengths = torch.tensor(places).T
    times = (starts + torch.arange(int(lengths.max()))[:, None]).clamp(max=steps.shape[1] - 1)
    flat, counts = torch.tensor([code for text in targets for code in text]), torch.tensor(list(map(len, targets)))
    return functional.ctc_loss(steps[strips, times], flat, lengths, counts, zero_infinity=True)


def _stripful(rng: Random, data: list[Example]) -> Iterator[Example]:
    room = STRIP_WIDTH - LINE_GAP
    for example in rng.choices(data, k=16):
        if (needed := example[0].shape[1] + LINE_GAP) <= room:
            room -= needed
            yield example
