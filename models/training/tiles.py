"""Examples and loss for the tile network, which reads the digits of one cell."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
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
from score2048._vision.engines.builtin import TILE_OUTPUT_SPLITS, TURNED_SHARE
from score2048._vision.engines.inputs import TILE_SIDE, tile_crop, tile_planes
from score2048._vision.imaging import box_between, cut

BATCH = 64
MIN_CHANCE = 0.12  # of being drawn, for an example that the network already knows
COVERED_SHARE, HIDDEN_SHARE = 0.02, 0.9  # of a tile's middle
MIN_CONTRAST = 8  # grey levels between digits and their tile
MIN_LIKENESS = 0.7  # the correlation of worn digits with clean ones

ONE_HOT = np.eye(TILE_CLASSES, dtype=np.float32)
# The answer for a tile whose digits are wholly hidden. Its true value would only be noise to learn from.
ANY_VALUE = np.float32([0, *EVEN_WEIGHTS[1:], 1, 1]) / (sum(EVEN_WEIGHTS[1:]) + 2)


@dataclass(slots=True)
class Example:
    crop: np.ndarray
    answer: np.ndarray  # a probability for each class
    covered: bool = False
    chance: float = 1  # of being kept when it is drawn


def examples(rng: Random, held_out: bool = False) -> Iterator[Example]:
    """The cells of one board, and now and then what a wrongly placed grid would cut from a picture."""
    sample, looseness = draw_sample(rng, held_out, for_digits=True), rng.choice((0.5, 1, 1, 2))
    pixels = worn_or_photographed(rng, sample.pixels, sample.detail)
    for index, slot in enumerate(sample.grid.slots):
        if (label := _label(sample, index, pixels)) is not None:
            crop = tile_crop(pixels, _loosened(rng, slot, looseness))
            yield Example(askew(rng, crop, 2) if rng.random() < 0.25 else crop, *label)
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
    outputs = forward(np.roll(planes, [rng.randint(-2, 2) for _ in "xy"], (3, 2))).flatten(1)
    classes, covered, turned = outputs.tensor_split(TILE_OUTPUT_SPLITS, dim=1)

    turns, is_covered = torch.tensor(turns), torch.tensor([float(example.covered) for example in batch])
    answers = torch.from_numpy(np.stack([example.answer for example in batch]))
    naming = functional.kl_div(classes.log_softmax(1), answers, reduction="none").sum(1)
    covering = functional.binary_cross_entropy_with_logits(covered[:, 0], is_covered, reduction="none")
    losses = naming * (turns == 0) + (covering + functional.cross_entropy(turned, turns, reduction="none")) / 3
    weights = 1 / torch.tensor([example.chance for example in batch])
    for example, error in zip(batch, (naming + covering / 2).tolist(), strict=True):
        example.chance = min(1, MIN_CHANCE + 2 * abs(error) ** 0.5)
    return (losses * weights).sum() / weights.sum()


def _label(sample: Sample, index: int, pixels: np.ndarray) -> tuple[np.ndarray, bool] | None:
    """The answer and whether the cell is covered. None if they cannot be learned from this cell alone."""
    grid, answer, text = sample.grid, sample.answers[index], sample.texts[index]
    middle = grid.slot(*grid.places[index], 0.75)
    share = cut(sample.hidden.view(np.uint8), middle).mean()
    if answer is None or (answer != EMPTY and _is_blank(cut(sample.pixels, middle))):
        return None  # it looks just like an empty cell
    if answer == MOVING:
        return ONE_HOT[NOT_A_TILE], False
    if share > HIDDEN_SHARE:
        return ONE_HOT[NOT_A_TILE], True
    if not text or _is_legible(text, sample, pixels):
        return ONE_HOT[answer], share > COVERED_SHARE
    if share > COVERED_SHARE:  # uncovered digits that nobody can read only teach doubt about empty cells
        return ONE_HOT[EMPTY] if answer == EMPTY else ANY_VALUE, True
    return None


def _is_blank(crop: np.ndarray) -> bool:
    return np.ptp(crop[::2, ::2].reshape(-1, 3), axis=0).max() < 3


def _is_legible(text: Box, sample: Sample, worn: np.ndarray) -> bool:
    """Whether some of the text is in view, stands out from its tile, and has outlived the wear."""
    in_view = cut(sample.hidden.view(np.uint8), text) == 0
    if in_view.mean() < 1 - HIDDEN_SHARE:
        return False
    before, after = (np.float32(cut(canvas, text)[in_view]) for canvas in (sample.pixels, worn))
    # A difference in hue alone counts for less, as compression keeps less of it.
    contrast = max(np.ptp(paint.luma(before.T)), np.ptp(before, axis=0).max() / 3)
    before, after = before - before.mean(axis=0), after - after.mean(axis=0)
    likeness = np.vdot(before, after) / (np.linalg.norm(before) * np.linalg.norm(after) + 1)
    return contrast >= MIN_CONTRAST and likeness >= MIN_LIKENESS


def _loosened(rng: Random, slot: Box, looseness: float) -> Box:
    """A slot as loosely as the locator may place it."""
    (x, y), across, down = paint.centre(slot), *(0.5 + rng.gauss(0, 0.012 * looseness) for _ in "xy")
    x, y = x + rng.gauss(0, 0.02 * looseness) * slot.width, y + rng.gauss(0, 0.02 * looseness) * slot.height
    reach_x, reach_y = across * slot.width, down * slot.height
    return box_between(x - reach_x, y - reach_y, x + reach_x, y + reach_y)
