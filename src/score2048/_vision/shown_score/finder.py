"""Find lines of text, with the built-in finder."""

from __future__ import annotations

import cv2
import numpy as np

from score2048._record.observation import Box
from score2048._vision.engines import networks
from score2048._vision.engines.inputs import FINDER_STEP_X, FINDER_STEP_Y, FINDER_STRIDE, finder_planes
from score2048._vision.imaging import Floats, Pixels, box_between, cut, resize

MIN_CORE_LOGIT = -0.4  # a little under even odds: a missed digit costs more than a false line
MIN_PEAK_LOGIT = 0.5
MAX_WORD_GAP = 0.45  # in text heights: "20 180" is one line, and the next box's number is another


def find_lines(image: Pixels, area: Box, scale: float) -> list[Box]:
    """Lines inside `area`, which is searched at about `scale`; boxes are in pixels of the image."""
    width, height = (max(1, round(side * scale / FINDER_STRIDE)) * FINDER_STRIDE for side in area[2:])
    logits = networks.run("finder", finder_planes(resize(cut(image, area), width, height))[None])
    x, y = area.width / width, area.height / height
    return [
        box_between(area.x + left * x, area.y + top * y, area.x + right * x, area.y + bottom * y)
        for left, top, right, bottom in _joined(_cores(logits[0]))
    ]


def _cores(logits: Floats) -> list[list[float]]:
    """Left, top, right and bottom of each connected core. Each output pixel holds its finer steps as channels."""
    down, across = FINDER_STRIDE // FINDER_STEP_Y, FINDER_STRIDE // FINDER_STEP_X
    maps = logits.reshape(3, down, across, *logits.shape[1:]).transpose(0, 3, 1, 4, 2)
    is_core = np.ascontiguousarray(maps[0] > MIN_CORE_LOGIT).reshape(logits.shape[1] * down, -1)
    count, labels = cv2.connectedComponents(is_core.view(np.uint8), connectivity=4)
    rows, columns = np.divmod(np.flatnonzero(is_core), is_core.shape[1])
    owners = np.asarray(labels, np.int32)[rows, columns]
    core, log_height, offset = maps[:, *np.divmod(rows, down), *np.divmod(columns, across)]
    heights = np.exp(log_height) * FINDER_STRIDE
    middles = (rows + 0.5) * FINDER_STEP_Y + offset * heights
    weights = core - MIN_CORE_LOGIT
    total = np.bincount(owners, weights, count).clip(min=1e-6)
    height, middle = (np.bincount(owners, weights * each, count) / total for each in (heights, middles))
    left, right = np.full(count, is_core.shape[1] * FINDER_STEP_X), np.zeros(count, int)
    np.minimum.at(left, owners, columns * FINDER_STEP_X)
    np.maximum.at(right, owners, (columns + 1) * FINDER_STEP_X)
    firm = np.bincount(owners, core > MIN_PEAK_LOGIT, count) > 0
    boxes: list[list[float]] = np.stack([left, middle - height / 2, right, middle + height / 2], axis=1)[firm].tolist()
    return boxes


def _joined(boxes: list[list[float]]) -> list[list[float]]:
    lines: list[list[float]] = []
    for left, top, right, bottom in sorted(boxes):
        for line in lines:
            height = max(bottom - top, line[3] - line[1])
            if max(abs(top - line[1]), abs(bottom - line[3])) < 0.3 * height and left - line[2] < MAX_WORD_GAP * height:
                share = (right - left) / (right - left + line[2] - line[0])
                line[1:] = line[1] + (top - line[1]) * share, max(right, line[2]), line[3] + (bottom - line[3]) * share
                break
        else:
            lines.append([left, top, right, bottom])
    return lines
