"""Notice two positions that a video capture wove into alternate lines. The networks see too few lines to do it."""

from __future__ import annotations

import cv2
import numpy as np

from score2048._vision.grid import Grid
from score2048._vision.imaging import Pixels, clip, cut

SAMPLES = 24  # columns of pixels that are looked at in each cell
DITHER_WIDTH = 4  # pixels; a GIF's ordered dithering alternates along the lines too, and evens out over so many
MIN_STEP = 8  # grey levels from one line to the next
COMB = np.ones((6, 2), np.uint8)  # a comb has so many lines and samples, which noise does not reach
MIN_SHARE = 0.001  # of the board: a part of one digit


def is_interlaced(image: Pixels, grid: Grid) -> bool:
    """A tile that moved makes the even lines brighter in one place and darker in another. Scan lines never do both."""
    board = cv2.blur(cv2.cvtColor(cut(image, clip(grid.box, image)), cv2.COLOR_RGB2GRAY), (DITHER_WIDTH, 1))
    columns = cv2.resize(board, (SAMPLES * grid.columns, len(board)), interpolation=cv2.INTER_NEAREST)
    steps = np.diff(columns.astype(np.int16), axis=0)
    steps[::2] *= -1
    combs = (cv2.erode(alternates.view(np.uint8), COMB) for alternates in (steps > MIN_STEP, steps < -MIN_STEP))
    return all(cv2.countNonZero(comb) > MIN_SHARE * comb.size for comb in combs)
