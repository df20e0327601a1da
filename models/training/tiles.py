"""Examples and loss for the tile network, which reads the digits of one cell."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from models.synthetic import paint
from models.synthetic.panels import draw_panel
from models.synthetic.positions import EVEN_WEIGHTS
from models.synthetic.samples import Sample, draw_sample
from models.synthetic.scenes import draw_clutter
from models.synthetic.wear import askew, worn_or_photographed
from models.training.fit import Forward
from score2048._record.observation import Box
from score2048._vision.engines.alphabet import EMPTY, MOVING, NOT_A_TILE, TILE_CLASSES
from score2048._vision.engines.builtin import TILE_SPLITS, TURNED_SHARE
from score2048._vision.engines.inputs import TILE_SIDE, close_window, tile_crop, tile_planes
from score2048._vision.imaging import box_between, cut

BATCH = 64
MIN_CHANCE = 0.12  # of being drawn, for an example that the network already knows
COVERED_SHARE, HIDDEN_SHARE = 0.02, 0.9  # of a tile's middle
MIN_CONTRAST = 8  # grey levels between digits and their tile
MIN_LIKENESS, MIN_UNCOVERED_LIKENESS = 0.7, 0.45  # the correlation of worn digits with clean ones
MIN_CLEAR_HEIGHT = 4.2  # pixels; smaller digits count as covered, so that the board network relies on them less
CLOSE_SHARE = 0.12  # of the cells with small text, which are also shown as in a close look

ONE_HOT = np.eye(TILE_CLASSES, dtype=np.float32)
# The answer for a tile whose digits are wholly hidden. Its true value would only be noise to learn from.
ANY_VALUE = np.float32([0, *EVEN_WEIGHTS[1:], 1, 1]) / (sum(EVEN_WEIGHTS[1:]) + 2)
NO_TEXT = np.zeros(4, np.float32)


@dataclass(slots=True)
class Example:
    crop: np.ndarray
    answer: np.ndarray  # a probability for each class
    covered: bool = False
    text: np.ndarray = field(default_factory=NO_TEXT.copy)  # its middle and size, in shares of the crop
    chance: float = 1  # of being kept when it is drawn


def examples(rng: Random, held_out: bool = False) -> Iterator[Example]:
    """The cells of one board, and now and then what a wrongly placed grid would cut from a picture."""
    sample, looseness = draw_sample(rng, held_out, for_digits=True), rng.choice((0.5, 1, 1, 2))
    pixels = worn_or_photographed(rng, sample.pixels, sample.detail)
    for index, slot in enumerate(sample.grid.slots):
        if (label := _label(sample, index, pixels)) is None:
            continue
        writing, slot = sample.writings[index], _loosened(rng, slot, looseness)
        text, crop = _within(writing.box, slot) if writing else NO_TEXT, tile_crop(pixels, slot)
        yield Example(askew(rng, crop, 2) if rng.random() < 0.25 else crop, *label, text)
        if writing and not label[1] and rng.random() < CLOSE_SHARE and (window := close_window(slot, text)):
            window = _loosened(rng, window, 3)
            yield Example(tile_crop(pixels, window), *label, _within(writing.box, window))
    if all(sample.answers[index] for index in (0, 1, 4, 5)) and rng.random() < 0.6:
        between = rng.choice(((0.5, 0), (0, 0.5), (0.5, 0.5), (0.5, 0.5, 2)))
        yield Example(tile_crop(pixels, sample.grid.slot(*between)), ONE_HOT[NOT_A_TILE])
    if rng.random() < 0.1:
        yield Example(tile_crop(draw_panel(rng, 192, 192)[0], Box(0, 0, 192, 192)), ONE_HOT[NOT_A_TILE])
    if rng.random() < 0.3 and (photo := draw_clutter(rng, TILE_SIDE)).std(axis=(0, 1)).mean() > 25:
        yield Example(photo, ONE_HOT[NOT_A_TILE])


def loss(rng: Random, data: list[Example], forward: Forward) -> Tensor:
    """Examples that are known are drawn less often, and weighted to make up for it."""
    drawn = (rng.choice(data) for _ in count())
    batch = list(islice((example for example in drawn if rng.random() < example.chance), BATCH))
    turns = [rng.randint(1, 3) * (rng.random() < TURNED_SHARE) for _ in batch]
    planes = tile_planes([np.rot90(example.crop, turn).copy() for example, turn in zip(batch, turns, strict=True)])
    shift = [rng.randint(-2, 2) for _ in "xy"]
    classes, covered, turned, boxes = forward(np.roll(planes, shift, (3, 2))).flatten(1).tensor_split(TILE_SPLITS, 1)

    turns, is_covered = torch.tensor(turns), torch.tensor([float(example.covered) for example in batch])
    answers = torch.from_numpy(np.stack([example.answer for example in batch]))
    texts = torch.from_numpy(np.stack([example.text for example in batch]))
    texts[:, :2] += torch.tensor(shift) / TILE_SIDE
    naming = functional.kl_div(classes.log_softmax(1), answers, reduction="none").sum(1)
    covering = functional.binary_cross_entropy_with_logits(covered[:, 0], is_covered, reduction="none")
    turning = functional.cross_entropy(turned, turns, reduction="none")
    boxing = functional.smooth_l1_loss(boxes.sigmoid(), texts, reduction="none", beta=0.03).sum(1) * (texts[:, 2] > 0)
    losses = (naming + boxing / 2 * (1 - is_covered)) * (turns == 0) + (covering + turning) / 3
    weights = 1 / torch.tensor([example.chance for example in batch])
    for example, error in zip(batch, (naming + covering / 2).tolist(), strict=True):
        example.chance = min(1, MIN_CHANCE + 2 * abs(error) ** 0.5)
    return (losses * weights).sum() / weights.sum()


def _label(sample: Sample, index: int, pixels: np.ndarray) -> tuple[np.ndarray, bool] | None:
    """The answer and whether the cell is covered. None if they cannot be learned from this cell alone."""
    grid, answer, writing = sample.grid, sample.answers[index], sample.writings[index]
    middle = grid.slot(*grid.places[index], 0.75)
    share = cut(sample.hidden.view(np.uint8), middle).mean()
    is_covered = share > COVERED_SHARE
    is_in_middle = share > 0 or not writing  # uncovered digits may stand in a corner
    if answer is None or (answer != EMPTY and is_in_middle and _is_blank(cut(sample.pixels, middle))):
        return None  # it looks just like an empty cell
    if answer == MOVING:
        return ONE_HOT[NOT_A_TILE], False
    if share > HIDDEN_SHARE:
        return ONE_HOT[NOT_A_TILE], True
    if not writing:
        return ONE_HOT[answer], is_covered
    if _is_legible(writing.box, sample, pixels, MIN_LIKENESS if is_covered else MIN_UNCOVERED_LIKENESS):
        return ONE_HOT[answer], is_covered or writing.height < MIN_CLEAR_HEIGHT
    if is_covered:  # uncovered digits that have vanished only teach doubt about empty cells
        return ONE_HOT[EMPTY] if answer == EMPTY else ANY_VALUE, True
    return None


def _is_blank(crop: np.ndarray) -> bool:
    return np.ptp(crop[::2, ::2].reshape(-1, 3), axis=0).max() < 3


def _is_legible(text: Box, sample: Sample, worn: np.ndarray, least_likeness: float) -> bool:
    """Whether some of the text is in view, stands out from its tile, and has outlived the wear."""
    in_view = cut(sample.hidden.view(np.uint8), text) == 0
    if in_view.mean() < 1 - HIDDEN_SHARE:
        return False
    before, after = (np.float32(cut(canvas, text)[in_view]) for canvas in (sample.pixels, worn))
    # A difference in hue alone counts for less, as compression keeps less of it.
    contrast = max(np.ptp(paint.luma(before.T)), np.ptp(before, axis=0).max() / 3)
    before, after = before - before.mean(axis=0), after - after.mean(axis=0)
    likeness = np.vdot(before, after) / (np.linalg.norm(before) * np.linalg.norm(after) + 1)
    return contrast >= MIN_CONTRAST and likeness >= least_likeness


def _within(text: Box, slot: Box) -> np.ndarray:
    return np.float32([*np.subtract(paint.centre(text), slot[:2]), *text[2:]]) / np.float32(slot[2:] * 2)


def _loosened(rng: Random, slot: Box, looseness: float) -> Box:
    """A slot as loosely as the locator may place it."""
    (x, y), across, down = paint.centre(slot), *(0.5 + rng.gauss(0, 0.012 * looseness) for _ in "xy")
    x, y = x + rng.gauss(0, 0.02 * looseness) * slot.width, y + rng.gauss(0, 0.02 * looseness) * slot.height
    reach_x, reach_y = across * slot.width, down * slot.height
    return box_between(x - reach_x, y - reach_y, x + reach_x, y + reach_y)
