"""Train the networks on generated pictures. A run that was stopped goes on from its checkpoint."""

from __future__ import annotations

import argparse
import os
import shutil
from dataclasses import replace
from pathlib import Path

import cv2
import torch

from models.synthetic.fonts import check_fonts
from models.training import board, chooser, finder, lines, locator, networks, tiles
from models.training.board_network import BoardNetwork
from models.training.fit import SEED, Free, Recipe, fit
from models.training.onnx_files import blend, export, start_from
from score2048._vision.board.inputs import CELL, SIDE_LENGTH, ZONES
from score2048._vision.engines.alphabet import TILE_CLASSES
from score2048._vision.engines.inputs import LINE_HEIGHT, TILE_SIDE
from score2048._vision.shown_score.inputs import NEIGHBOURS, PAIR_FACTS, TOKEN_FACTS

CELLS = Free(16)
BOARD_INPUTS = {
    "cells": (1, CELLS, 4, CELL, CELL),
    "colours": (1, CELLS, 3, ZONES, 3),
    "digits": (1, CELLS, TILE_CLASSES + 1),
    "places": (1, CELLS, 4),
    "sides": (1, 4, 4, CELL, SIDE_LENGTH),
}
TOKENS = Free(12)
CHOOSER_INPUTS = {
    "tokens": (TOKENS, TOKEN_FACTS),
    "pairs": (TOKENS, NEIGHBOURS, PAIR_FACTS),
    "neighbours": (TOKENS, NEIGHBOURS),
}
RECIPES = {
    "locator": Recipe(networks.Locator, locator, 20_000, 3e-3, 1.3, 6_000, {"pixels": (1, 4, Free(96), Free(128))}),
    "tiles": Recipe(
        networks.tile_network, tiles, 70_000, 2e-3, 1.1, 120_000, {"pixels": (Free(1), 3, TILE_SIDE, TILE_SIDE)}
    ),
    "board": Recipe(BoardNetwork, board, 25_000, 2e-3, 3, 20_000, BOARD_INPUTS, ("classes", "colour", "goes_on")),
    "lines": Recipe(
        networks.line_network, lines, 80_000, 2e-3, 0.8, 100_000, {"pixels": (1, 3, LINE_HEIGHT, Free(64))}
    ),
    "finder": Recipe(networks.finder_network, finder, 24_000, 2e-3, 1, 8_000, {"pixels": (1, 3, Free(64), Free(64))}),
    "chooser": Recipe(chooser.Chooser, chooser, 14_000, 3e-3, 16, 60_000, CHOOSER_INPUTS, chooser.ROLES),
}


def train(name: str, options: argparse.Namespace) -> None:
    recipe = replace(RECIPES[name], steps=options.steps or RECIPES[name].steps)
    torch.manual_seed(SEED)
    network, weights = recipe.network(), options.work / f"{name}.onnx"
    if options.start_from:
        start_from(options.start_from / weights.name, network, recipe)
        recipe = replace(recipe, learning_rate=recipe.learning_rate * options.rate)
    fit(network, recipe, weights.with_suffix(".pt"), lambda trained: export(trained, recipe, weights), options.cores)
    if options.blend:
        blend(weights, options.start_from / weights.name)
    if options.ship:
        shutil.copy(weights, options.ship)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.training", description=__doc__)
    parser.add_argument("--only", choices=RECIPES, help="train one network, and not all six")
    parser.add_argument("--cores", type=int, default=os.cpu_count(), help="use so many cores, and not all")
    parser.add_argument("--steps", type=int, help="train for this many steps instead of the recipe's")
    parser.add_argument("--start-from", type=Path, metavar="FOLDER", help="continue from the weights in this folder")
    parser.add_argument("--rate", type=float, default=0.4, help="when continuing, this share of the learning rate")
    parser.add_argument("--blend", action="store_true", help="at the end, average the result with those weights")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="for checkpoints and weights")
    parser.add_argument("--ship", type=Path, metavar="FOLDER", help="at the end, replace the weights in this folder")
    options = parser.parse_args()
    if options.blend and not options.start_from:
        parser.error("--blend needs --start-from")
    check_fonts()
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    options.work.mkdir(parents=True, exist_ok=True)
    for name in [options.only] if options.only else RECIPES:
        train(name, options)


if __name__ == "__main__":
    main()
