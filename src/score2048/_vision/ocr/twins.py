"""Tiles of one value are the same picture, so about half of a board needs no model call."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from score2048._vision.imaging import Pixels

# Of a tile's own contrast. Landing half a pixel off makes a difference of about 0.07; another digit, over 0.3.
MAX_DIFFERENCE = 0.14
MAX_MEAN_DIFFERENCE = 3.0  # grey levels over the whole slot, rim included


def first_twins(crops: Sequence[Pixels]) -> list[int]:
    """For each crop, the index of the first that looks the same."""
    halves = [cv2.resize(crop, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) for crop in crops]
    rim = len(halves[0]) // 8
    middles = [half[rim:-rim, rim:-rim].copy() for half in halves]
    originals: list[int] = []
    twins = []
    for index, middle in enumerate(middles):
        contrast = cv2.norm(middle, np.full_like(middle, cv2.mean(middle)[:3]), cv2.NORM_INF)
        alike = (
            other
            for other in originals
            if cv2.norm(middle, middles[other], cv2.NORM_INF) <= MAX_DIFFERENCE * contrast + 1
            and cv2.norm(halves[index], halves[other], cv2.NORM_L1) <= MAX_MEAN_DIFFERENCE * halves[index].size
        )
        twins.append(next(alike, index))
        if twins[-1] == index:
            originals.append(index)
    return twins
