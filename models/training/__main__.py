"""Generate the data, train and export. The same seed and fonts give the same examples."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from types import ModuleType

import cv2
import torch

from models.training import finder, lines, networks, tiles
from models.training.fit import export, fit
from score2048._vision.engines.inputs import LINE_HEIGHT, TILE_SIDE

SEED = 2048
SHIPPED = Path(__file__).parents[1] / "weights"


@dataclass(frozen=True)
class Recipe:
    network: Callable[[], torch.nn.Module]
    task: ModuleType  # has `examples` and `loss`
    pictures: int
    steps: int
    input_shape: tuple[int, ...]
    free_axes: tuple[int, ...]


RECIPES = {
    "tiles": Recipe(networks.tile_network, tiles, 36_000, 54_000, (1, 3, TILE_SIDE, TILE_SIDE), (0,)),
    "lines": Recipe(networks.line_network, lines, 40_000, 66_000, (1, 3, LINE_HEIGHT, 64), (3,)),
    "finder": Recipe(networks.finder_network, finder, 16_000, 18_000, (1, 3, 64, 64), (2, 3)),
}


def train(recipe: Recipe, effort: float, path: Path) -> None:
    rng = Random(SEED)
    torch.manual_seed(SEED)
    data = [example for _ in range(round(recipe.pictures * effort)) for example in recipe.task.examples(rng)]
    print(f"{path.stem}: {len(data)} examples", flush=True)
    network = recipe.network()
    fit(network, partial(recipe.task.loss, rng, data), round(recipe.steps * effort))
    export(network, recipe.input_shape, recipe.free_axes, path)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.training", description=__doc__)
    parser.add_argument("--only", choices=RECIPES, help="train one model; each takes one core")
    parser.add_argument("--effort", type=float, default=1, help="scale the data and steps, for a trial")
    parser.add_argument("--out", type=Path, default=SHIPPED)
    options = parser.parse_args()
    if options.effort != 1 and options.out == SHIPPED:
        parser.error("a trial needs --out, so that it does not replace the shipped weights")
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    options.out.mkdir(parents=True, exist_ok=True)
    for name in [options.only] if options.only else RECIPES:
        train(RECIPES[name], options.effort, options.out / f"{name}.onnx")


if __name__ == "__main__":
    main()
