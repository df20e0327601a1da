"""The training loop and the export that all three models share."""

from __future__ import annotations

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

PEAK_LEARNING_RATE = 4e-3
WEIGHT_DECAY = 0.03
REPORTS = 20
HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()  # emulated, it is slower than float32

Forward = Callable[[np.ndarray], Tensor]


def fit(network: nn.Module, batch_loss: Callable[[Forward], Tensor], steps: int) -> None:
    network.to(memory_format=torch.channels_last).train()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, PEAK_LEARNING_RATE, total_steps=steps, pct_start=0.1)

    compiled = torch.compile(network)  # a fifth faster; needs a C++ compiler

    def forward(planes: np.ndarray) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            return compiled(_recoloured(torch.from_numpy(planes))).float()

    started, losses = time.monotonic(), []
    for step in range(1, steps + 1):
        loss = batch_loss(forward)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % max(1, steps // REPORTS) == 0:
            print(f"step {step}/{steps}  loss {np.mean(losses):.4f}  {time.monotonic() - started:.0f} s", flush=True)
            losses.clear()


def _recoloured(batch: Tensor) -> Tensor:
    """Shuffle the channels and invert half of the pictures: each is then seen in twelve palettes."""
    sign = torch.randint(2, (len(batch), 1, 1, 1)) * 2 - 1
    return (batch[:, torch.randperm(3)] * sign).contiguous(memory_format=torch.channels_last)


def export(network: nn.Module, shape: tuple[int, ...], free_axes: tuple[int, ...], path: Path) -> None:
    network.to(memory_format=torch.contiguous_format).eval()
    axes = {axis: f"axis{axis}" for axis in free_axes}
    torch.onnx.export(
        network,
        (torch.zeros(shape),),
        path,
        input_names=["pixels"],
        output_names=["logits"],
        dynamic_axes={"pixels": axes, "logits": axes},
        opset_version=13,
        dynamo=False,
    )
