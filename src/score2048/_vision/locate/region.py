"""Look for the board where the user says it is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from score2048._errors import BoardError
from score2048._media.picture import Pixels
from score2048._record.observation import Box
from score2048._scoring.validation import quoted
from score2048._vision.grid import Grid
from score2048._vision.locate import locate

_MARGINS = (0.3, 0.0)  # of the region's size; the first shows a row that it misses, and the second hides all else
_LARGEST = 2**30  # pixels


def checked_region(region: Sequence[float]) -> Box:
    """Raises BoardError unless it is a rectangle."""
    try:
        box = Box(*(round(number) for number in region))
    except (TypeError, ValueError, OverflowError):
        raise BoardError(f"a region is four numbers, (x, y, width, height), and not {quoted(region)}") from None
    if min(box.width, box.height) < 1 or max(map(abs, box)) > _LARGEST:
        raise BoardError(f"the region {tuple(box)} is empty or too large")
    return box


def locate_in(image: Pixels, region: Box) -> list[Grid]:
    """The grids whose middle is in the region, in the whole picture's pixels. Raises BoardError if it lies outside."""
    start, size, whole = np.array(region[:2]), np.array(region[2:]), np.array(image.shape[1::-1])
    if (start >= whole).any() or (start + size <= 0).any():
        raise BoardError("the region {} lies outside the picture of {}×{} pixels".format(tuple(region), *whole))
    for margin in _MARGINS:
        low, high = np.clip([start - margin * size, start + (1 + margin) * size], 0, whole).astype(int)
        grids = []
        for found in locate(np.ascontiguousarray(image[low[1] : high[1], low[0] : high[0]])):
            grid = found.moved(*low)
            reach = grid.pitches.min() / 2
            # What the crop has cut away may hold another row.
            is_cut = ((grid.corners - reach < low) & (low > 0)) | ((grid.corners + reach > high) & (high < whole))
            if (abs(grid.corners.mean(axis=0) - start - size / 2) <= size / 2).all():
                grids.append(replace(grid, extent_confidence=0) if is_cut.any() else grid)
        if grids:
            return grids
    return []


def grids_at(image: Pixels, region: Box) -> list[Grid]:
    """The grids that are found in the whole picture and lie under the middle of the region."""
    middle = np.array(region[:2]) + np.array(region[2:]) / 2
    return [grid for grid in locate(image) if grid.contains(middle)]


def grids_beside(image: Pixels, grid: Grid) -> list[Grid]:
    """The picture's other grids, whose scores must not be taken for this one's."""
    middle = grid.corners.mean(axis=0)
    return [other for other in locate(image) if not (other.contains(middle) or grid.contains(other.corners.mean(0)))]
