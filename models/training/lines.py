"""Examples and loss for the line reader."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from models.synthetic.marks import Line
from models.synthetic.panels import draw_panel
from models.synthetic.wear import askew, worn_or_photographed
from models.training.fit import Forward
from score2048._record.observation import Box
from score2048._vision.engines.alphabet import BREAK, HIDDEN, fold
from score2048._vision.engines.ctc import classes_of
from score2048._vision.engines.inputs import COVER_MARGIN_X, LINE_GAP, LINE_HEIGHT, line_crop, line_strip, line_window
from score2048._vision.imaging import box_between, cut, resize

STRIPS, STRIP_WIDTH = 8, 768
SQUEEZED_SHARE = 0.07

Example = tuple[np.ndarray, list[int]]  # crop, CTC classes


def examples(rng: Random, held_out: bool = False) -> Iterator[Example]:
    """The lines of one generated panel, boxed as loosely as a finder may box them."""
    panel, lines = draw_panel(rng, 448, 224, held_out)
    panel = worn_or_photographed(rng, panel, min((line.box.height for line in lines), default=9))
    for line in (*lines, *_run_together(rng, lines)):
        x, y, width, height = line.box
        left, right = (way * rng.uniform(-0.25, 0.5) * height for way in (-1, 1))
        # The finder may end a line where its cover begins.
        left += height * rng.uniform(0, 0.9) * (line.text[0] == HIDDEN != line.text[-1])
        right -= height * rng.uniform(0, 0.9) * (line.text[-1] == HIDDEN != line.text[0])
        top, bottom = (rng.gauss(0, rng.choice((0.07, 0.07, 0.12))) * height for _ in range(2))
        window = line_window(box_between(x + left, y + top, x + width + right, y + height + bottom), COVER_MARGIN_X)
        pixels = cut(panel, window)
        if rng.random() < SQUEEZED_SHARE:
            pixels = resize(pixels, max(1, round(window.width * rng.uniform(0.65, 0.9))), window.height)
        crop = line_crop(pixels, Box(0, 0, *pixels.shape[1::-1]))
        crop = askew(rng, crop, 100 / crop.shape[1]) if rng.random() < 0.2 else crop
        if crop.shape[1] < STRIP_WIDTH / 2:
            yield crop, classes_of(fold(line.text))


def _run_together(rng: Random, lines: list[Line]) -> Iterator[Line]:
    """A finder may join neighbours in a row, such as the score and the best."""
    for first, second in combinations(lines, 2):
        x, y, width, height = first.box
        gap = (second.box.x - x - width) / height
        is_level = abs(second.box.y - y) + abs(second.box.height - height) < 0.3 * height
        if is_level and -1 < gap < 3 and rng.random() < (0.9 if gap < 1 else 0.3):
            both = box_between(x, y, second.box.x + second.box.width, y + height)
            yield Line(f"{first.text}{BREAK}{second.text}", both)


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
