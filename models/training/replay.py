"""What the two tile networks share: their errors, and a way to draw the examples that they know less often."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import count, islice
from random import Random

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor
from torch.nn import functional

from score2048._vision.engines.inputs import TILE_SIDE

BATCH = 64
MIN_CHANCE = 0.2
PLACE_WEIGHTS = torch.tensor([2, 2, 0.3, 0.3])  # the text's offset, and the logarithm of its size


@dataclass(slots=True)
class Example:
    crop: np.ndarray
    answer: np.ndarray  # a probability for each class
    covered: bool = False
    place: ArrayLike = (np.nan,) * 4  # of the text in the crop
    chance: float = 1  # of being kept when it is drawn


def draw_batch(rng: Random, data: list[Example]) -> list[Example]:
    drawn = (rng.choice(data) for _ in count())
    return list(islice((example for example in drawn if rng.random() < example.chance), BATCH))


def naming_errors(logits: Tensor, batch: list[Example]) -> Tensor:
    answers = torch.from_numpy(np.stack([example.answer for example in batch]))
    return functional.kl_div(logits.log_softmax(1), answers, reduction="none").sum(1)


def placing_errors(places: Tensor, batch: list[Example], shift: np.ndarray) -> Tensor:
    """`shift` is the pixels by which the crops were moved."""
    truth = torch.from_numpy(np.float32([example.place for example in batch] + np.append(shift / TILE_SIDE, (0, 0))))
    return (places - truth.nan_to_num()).abs() @ PLACE_WEIGHTS * truth[:, 0].isfinite()


def mean_loss(losses: Tensor, errors: Tensor, batch: list[Example]) -> Tensor:
    """The mean as if every example had the same chance. `errors` set each one's next chance."""
    weights = 1 / torch.tensor([example.chance for example in batch])
    for example, error in zip(batch, errors.tolist(), strict=True):
        example.chance = min(1, MIN_CHANCE + 2 * abs(error) ** 0.5)
    return (losses * weights).sum() / weights.sum()
