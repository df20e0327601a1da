"""The training loop that all the networks share."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from torch.utils.data import DataLoader, Dataset

SEED = 2048
WEIGHT_DECAY = 0.03
WARM_UP_STEPS = 150
COOL_DOWN_SHARE = 0.35  # of the steps; the rate is constant until then, so a run can be made longer while it goes
AVERAGE_DECAY = 0.995
CHECKPOINT_STEPS = 500
FIRST_PICTURES = 400
VALIDATION_PICTURES, VALIDATION_BATCHES = 150, 12
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# Emulated, it is slower than float32.
HAS_BFLOAT16 = torch.cuda.is_bf16_supported(False) if DEVICE == "cuda" else torch.cpu._is_avx512_bf16_supported()

Forward = Callable[..., Any]  # from arrays to the network's outputs


class Free(int):
    """The length of an axis that an exported network lets vary."""


@dataclass(frozen=True)
class Recipe:
    network: Callable[[], nn.Module]
    task: ModuleType  # has `examples` and `loss`
    steps: int
    learning_rate: float
    pictures_per_step: float  # new ones, whose examples replace the oldest in the pool
    pool: int
    inputs: dict[str, tuple[int, ...]]  # their names and shapes
    outputs: tuple[str, ...] = ("logits",)

    @property
    def takes_pictures(self) -> bool:
        return "pixels" in self.inputs


def fit(network: nn.Module, recipe: Recipe, checkpoint: Path, save: Callable[[nn.Module], None], cores: int) -> None:
    """Train, going on from `checkpoint` if it exists. At each checkpoint, `save` gets the running average."""
    painters = cores - 1 if DEVICE == "cuda" else cores // 3  # drawing is about a third of the work on a CPU
    torch.set_num_threads(cores - painters)
    layout = torch.channels_last if recipe.takes_pictures else torch.contiguous_format
    network.to(DEVICE, memory_format=layout).train()
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(AVERAGE_DECAY), use_buffers=True).eval()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    parts, done = {"network": network, "average": average, "optimiser": optimiser}, 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=DEVICE)
        done = state["step"]
        for name, part in parts.items():
            part.load_state_dict(state[name])

    rng, started, losses = Random(f"{SEED} {done}"), time.monotonic(), []
    pool, held_out = _drawn(recipe, rng, FIRST_PICTURES), _drawn(recipe, Random(SEED), VALIDATION_PICTURES, True)
    forward, steps = _forward(network, recipe), range(done + 1, recipe.steps + 1)
    fresh = DataLoader(
        _FreshExamples(recipe.task.examples, recipe.pictures_per_step),
        batch_size=None,
        sampler=steps,
        collate_fn=list,
        num_workers=painters,
        multiprocessing_context="spawn" if painters else None,  # a process forked after OpenCV has run can hang
    )
    for step, examples in zip(steps, fresh, strict=True):
        pool += examples
        del pool[: -recipe.pool]
        cooling = (recipe.steps + 1 - step) / (COOL_DOWN_SHARE * recipe.steps)
        optimiser.param_groups[0]["lr"] = recipe.learning_rate * min(1, (step - done) / WARM_UP_STEPS, cooling)
        loss = recipe.task.loss(rng, pool, forward)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimiser.step()
        average.update_parameters(network)
        losses.append(loss.item())
        if step % CHECKPOINT_STEPS == 0 or step == recipe.steps:
            torch.save({name: part.state_dict() for name, part in parts.items()} | {"step": step}, checkpoint)
            save(average.module)
            validation, seconds = _validation_loss(average, recipe, held_out), time.monotonic() - started
            print(f"step {step}  loss {np.mean(losses):.4f}  held out {validation:.4f}  {seconds:.0f} s", flush=True)
            losses.clear()


@dataclass(frozen=True)
class _FreshExamples(Dataset):
    """Each step's pictures have their own seed, so they are the same however many processes draw them."""

    examples: Callable[[Random], Iterable]
    pictures_per_step: float

    def __getitem__(self, step: int) -> list:
        cv2.setNumThreads(1)
        rng = Random(f"{SEED} pictures {step}")
        return [example for _ in range(int(self.pictures_per_step + rng.random())) for example in self.examples(rng)]


def _drawn(recipe: Recipe, rng: Random, pictures: int, held_out: bool = False) -> list:
    return [example for _ in range(pictures) for example in recipe.task.examples(rng, held_out)]


@torch.no_grad()
def _validation_loss(network: nn.Module, recipe: Recipe, held_out: list) -> float:
    rng, held_out = Random(SEED), deepcopy(held_out)  # a loss may change its examples' chances of being drawn
    return float(
        np.mean([recipe.task.loss(rng, held_out, _forward(network, recipe)) for _ in range(VALIDATION_BATCHES)])
    )


def _forward(network: Callable[..., Any], recipe: Recipe) -> Forward:
    """The outputs come back to the CPU, where the losses keep their answers."""
    if not recipe.takes_pictures:
        return lambda *arrays: [out.cpu() for out in network(*(torch.from_numpy(each).to(DEVICE) for each in arrays))]

    def forward(planes: np.ndarray) -> Tensor:
        with torch.autocast(DEVICE, torch.bfloat16, enabled=HAS_BFLOAT16):
            return network(_recoloured(torch.from_numpy(planes)).to(DEVICE)).float().cpu()

    return forward


def _recoloured(batch: Tensor) -> Tensor:
    """Shuffle the colour planes and invert half of the pictures: each is then seen in twelve palettes."""
    sign = torch.randint(2, (len(batch), 1, 1, 1)) * 2 - 1
    batch[:, :3] = batch[:, torch.randperm(3)] * sign
    return batch.contiguous(memory_format=torch.channels_last)
