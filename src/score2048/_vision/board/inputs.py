"""What the board network is shown. Training uses the same functions."""

from __future__ import annotations

import cv2
import numpy as np

from score2048._vision.engines.engine import Digits
from score2048._vision.grid import USUAL_SIZE, Grid
from score2048._vision.imaging import Floats, Pixels, scaling, warp

CELL = 24  # pixels of the overview for each cell
RING = 18  # pixels of it around the board: more than any frame, and enough to show another row
SIDE_LENGTH = USUAL_SIZE * CELL + 2 * RING
ZONES, ZONE_SAMPLES = 8, 5  # around each of three rings in a cell

_ANGLES = (np.arange(ZONES * ZONE_SAMPLES) - ZONE_SAMPLES // 2) * 2 * np.pi / (ZONES * ZONE_SAMPLES)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_SQUARE = _CIRCLE / np.abs(_CIRCLE).max(axis=1, keepdims=True)
# In tile sides from the middle. The rim lies outside most digits and covers, and still on a round tile.
_MIDDLE, _RIM = 0.2 * _CIRCLE, 0.22 * _SQUARE + 0.15 * _CIRCLE


def board_in_ring(image: Pixels, grid: Grid) -> Pixels:
    """The board and the ring around it, upright and small. A fourth channel marks what is inside the picture."""
    width, height = grid.columns * CELL + 2 * RING, grid.rows * CELL + 2 * RING
    to_picture = grid.homography @ scaling(1 / CELL, 1 / CELL, -RING / CELL, -RING / CELL)
    to_unit = scaling(1 / image.shape[1], 1 / image.shape[0], -0.5, -0.5) @ to_picture @ scaling(1, 1, 0.5, 0.5)
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    inside = cv2.warpPerspective(np.ones((1, 1), np.uint8), to_unit, (width, height), flags=flags)
    return np.dstack([warp(image, to_picture, width, height), inside])


def board_inputs(overview: Pixels, digits: Digits, tile_share: float) -> dict[str, Floats]:
    """Cells are in row order. Sides go clockwise from the top, and each is turned so that outwards is up."""
    rows, columns = ((side - 2 * RING) // CELL for side in overview.shape[:2])
    board = overview[RING:-RING, RING:-RING]
    cells = board.reshape(rows, CELL, columns, CELL, 4).swapaxes(1, 2).reshape(-1, CELL, CELL, 4)
    sides = [cv2.resize(np.rot90(overview, turns)[:CELL], (SIDE_LENGTH, CELL)) for turns in range(4)]
    before = np.indices((rows, columns)).reshape(2, -1).T
    inputs = {
        "cells": cells.transpose(0, 3, 1, 2),
        "colours": _zone_colours(cells[..., :3], tile_share),
        "digits": np.column_stack([digits.probabilities, digits.covered]),
        "places": np.hstack([before, (rows - 1, columns - 1) - before])[:, [0, 3, 2, 1]],  # cells to each side
        "sides": np.transpose(sides, (0, 3, 1, 2)),
    }
    return {name: np.ascontiguousarray(array, np.float32) for name, array in inputs.items()}


def _zone_colours(cells: Pixels, tile_share: float) -> Pixels:
    """Cells × (middle, rim, gaps) × zones × RGB. A median ignores a stroke that crosses a zone."""
    offsets = np.stack([_MIDDLE * tile_share, _RIM * tile_share, 0.49 * _SQUARE])
    x, y = ((offsets + 0.5) * CELL).astype(int).transpose(2, 0, 1)
    samples = cells[:, y, x].reshape(-1, 3, ZONES, ZONE_SAMPLES, 3)
    return np.sort(samples, axis=3)[:, :, :, ZONE_SAMPLES // 2]
