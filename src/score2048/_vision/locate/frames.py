"""The last resort, for a board whose cells have no outlines: cut a frame evenly so that its ink sits mid-slot."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from score2048._vision.slots import Slots
from score2048._vision.imaging import Floats, Pixels, box_between, cut, resize
from score2048._vision.locate.candidate import MAX_SIZE, MIN_SIZE, Candidate
from score2048._vision.locate.shapes import EDGE_LEVELS

MIN_FRAME_SIDE = 100  # thumbnail pixels
MAX_FRAME_ELONGATION = 1.25
MAX_FRAMES = 3
MAX_BORDER = 0.05  # of the frame, both sides together
MARGINS = (0.012, 0.03)  # of the frame, between it and the slots
SAMPLES = 160  # across the frame
MAX_OFFSET = 0.1  # of the pitch, between a slot's ink and its middle, on average
MIN_LEAD = 1.5  # the next best size must fit this much worse, or the size is a guess


def divided_frames(edges: Pixels, shapes: Floats) -> Iterator[Candidate]:
    sides = np.sort(shapes[:, 2:], axis=1)
    frames = shapes[(sides[:, 0] >= MIN_FRAME_SIDE) & (sides[:, 1] <= MAX_FRAME_ELONGATION * sides[:, 0])]
    is_outer = [_is_outer_edge(frame, frames) for frame in frames[: 4 * MAX_FRAMES]]
    ink = cv2.threshold(edges, EDGE_LEVELS[1], 255, cv2.THRESH_BINARY)[1]
    for frame in frames[np.flatnonzero(np.logical_not(is_outer))[:MAX_FRAMES]].tolist():
        by_size = zip(*(_fits(ink, frame, margin) for margin in MARGINS), strict=True)
        fits = [min(margins, key=lambda fit: fit[0]) for margins in by_size]
        (offset, grid), (runner_up, _), *_ = sorted(fits, key=lambda fit: fit[0])
        if offset < MAX_OFFSET:
            doubt = None if runner_up > MIN_LEAD * offset else "the cells have no outlines, so their number is a guess"
            yield Candidate(grid, frozenset(), framed=True, doubt=doubt)


def _is_outer_edge(frame: Floats, frames: Floats) -> bool:
    """A thick border has several outlines; the innermost bounds the slots."""
    inset = (frame[2:] - frames[:, 2:]) / frame[2:]
    concentric = np.abs(frames[:, :2] - frame[:2]) < 0.01 * frame[2:]
    return bool(((inset > 0) & (inset < MAX_BORDER) & concentric).all(axis=1).any())


def _fits(ink: Pixels, frame: list[float], margin: float) -> Iterator[tuple[float, Slots]]:
    """For each size, a grid and how far its slots' centres of ink are from their middles."""
    x, y, width, height = frame
    reach_x, reach_y = width * (0.5 - margin), height * (0.5 - margin)
    inside = cut(ink, box_between(x - reach_x, y - reach_y, x + reach_x, y + reach_y))
    coarse = resize(inside, SAMPLES, SAMPLES).astype(np.float32)
    for size in range(MIN_SIZE, MAX_SIZE + 1):
        slot, position = np.divmod((np.arange(SAMPLES, dtype=np.float32) + 0.5) * size / SAMPLES, 1)
        member = (slot == np.arange(size)[:, None]).astype(np.float32)
        lever = member * (position - 0.5)
        offset = np.hypot(member @ coarse @ lever.T, lever @ coarse @ member.T).sum()
        grid = Slots(x - reach_x, y - reach_y, 2 * reach_x / size, 2 * reach_y / size, size, size, tile_share=0.8)
        yield float(offset / coarse.sum()) if coarse.any() else np.inf, grid
