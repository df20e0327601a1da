"""The last resort, for a board whose cells have no outlines: cut a frame evenly so that its ink sits mid-slot."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from score2048._vision.grid import Grid
from score2048._vision.imaging import Floats, Pixels, box_between, cut
from score2048._vision.locate.candidate import MAX_SIZE, MIN_SIZE, Candidate
from score2048._vision.locate.shapes import EDGE_LEVELS

MIN_FRAME_SIDE = 100  # thumbnail pixels
MAX_FRAME_ELONGATION = 1.25
MAX_FRAMES = 3
MARGINS = (0.012, 0.03)  # of the frame, between it and the slots
SAMPLES = 12  # per slot and axis
MAX_OFFSET = 0.1  # of the pitch, between a slot's ink and its middle, on average
MIN_LEAD = 1.5  # the next best size must fit this much worse, or the size is a guess


def divided_frames(edges: Pixels, shapes: Floats) -> Iterator[Candidate]:
    sides = np.sort(shapes[:, 2:], axis=1)
    frames = shapes[(sides[:, 0] >= MIN_FRAME_SIDE) & (sides[:, 1] <= MAX_FRAME_ELONGATION * sides[:, 0])]
    ink = cv2.threshold(edges, EDGE_LEVELS[1], 255, cv2.THRESH_BINARY)[1]
    for frame in frames[:MAX_FRAMES].tolist():
        fits = [min(_fits(ink, frame, size), key=lambda fit: fit[0]) for size in range(MIN_SIZE, MAX_SIZE + 1)]
        (offset, grid), (runner_up, _), *_ = sorted(fits, key=lambda fit: fit[0])
        if offset < MAX_OFFSET:
            doubt = None if runner_up > MIN_LEAD * offset else "the cells have no outlines, so their number is a guess"
            yield Candidate(grid, frozenset(), framed=True, doubt=doubt)


def _fits(ink: Pixels, frame: list[float], size: int) -> Iterator[tuple[float, Grid]]:
    x, y, width, height = frame
    for margin in MARGINS:
        reach_x, reach_y = width * (0.5 - margin), height * (0.5 - margin)
        inside = cut(ink, box_between(x - reach_x, y - reach_y, x + reach_x, y + reach_y))
        grid = Grid(x - reach_x, y - reach_y, 2 * reach_x / size, 2 * reach_y / size, size, size, tile_share=0.8)
        yield _offset(inside, size), grid


def _offset(ink: Pixels, size: int) -> float:
    """How far the slots' centres of ink are from their middles."""
    coarse = cv2.resize(ink, (size * SAMPLES,) * 2, interpolation=cv2.INTER_LINEAR)
    slots = coarse.reshape(size, SAMPLES, size, SAMPLES).astype(np.float32)
    positions = (np.arange(SAMPLES, dtype=np.float32) + 0.5) / SAMPLES - 0.5
    across, down = slots.sum(axis=1) @ positions, slots.sum(axis=3).transpose(0, 2, 1) @ positions
    return float(np.hypot(across, down).sum() / slots.sum()) if slots.any() else np.inf
