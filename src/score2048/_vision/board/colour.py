"""The colour between a board's tiles, which tells one app from another whatever the position."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from score2048._media.picture import Picture
from score2048._record.observation import Cell


def board_colour(picture: Picture, cells: Sequence[Cell]) -> str | None:
    """The median, as "#rrggbb" in sRGB, of the points where four cells meet."""
    boxes = np.array([cell.box for cell in cells if cell.box])
    if not cells or len(boxes) < len(cells):
        return None
    centres = (boxes[:, :2] + boxes[:, 2:] / 2).reshape(cells[-1].row + 1, -1, 2) / picture.reduction
    crossings = (centres[:-1, :-1] + centres[:-1, 1:] + centres[1:, :-1] + centres[1:, 1:]) / 4
    x, y = crossings.astype(int).T
    height, width = picture.pixels.shape[:2]
    samples = picture.to_srgb(np.ascontiguousarray(picture.pixels[y.clip(0, height - 1), x.clip(0, width - 1)]))
    return "#" + bytes(np.median(samples, axis=(0, 1)).astype(np.uint8)).hex()
