"""Box-like outlines in a thumbnail: tiles, empty cells, frames, and much else."""

from __future__ import annotations

import cv2
import numpy as np

from score2048._vision.imaging import Floats, Pixels

# Steps in grey level that count as an edge: faint empty cells, ordinary tiles, and tiles amid glow or noise.
EDGE_LEVELS = (2, 7, 24)
MAX_EDGE_SHARE = 0.6  # beyond this a level sees only noise
MIN_SIDE = 11  # thumbnail pixels
MIN_FILL = 0.62  # of the bounding box; a disc fills 0.79, and words over a tile bite into its outline
MAX_ELONGATION = 8  # keeps the strips of tiles that a button or the picture's edge leaves
MAX_DASH_GAP = 9  # thumbnail pixels
MAX_SHAPES = 700  # the largest are kept, which bounds the search on a picture full of small squares


def edge_strength(thumbnail: Pixels) -> Pixels:
    """The largest step in any channel within each 2 × 2 block."""
    red, green, blue = cv2.split(cv2.morphologyEx(thumbnail, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)))
    return cv2.max(cv2.max(red, green), blue)


def find_shapes(edges: Pixels) -> Floats:
    """Rows of centre x, centre y, width and height, largest first.

    Flat regions and the holes in them both count, so a tile is found if it is flat or lies on something flat.
    """
    return _largest({box for level in EDGE_LEVELS for box in _outlines(edges, level)})


def find_dashed_shapes(edges: Pixels) -> Floats:
    """The cells of a grid drawn in broken lines, as a terminal's +---+ and | are."""
    kernels = np.ones((1, MAX_DASH_GAP), np.uint8), np.ones((MAX_DASH_GAP, 1), np.uint8)
    across, down = (cv2.morphologyEx(edges, cv2.MORPH_CLOSE, kernel) for kernel in kernels)
    return _largest(set(_outlines(cv2.max(across, down), EDGE_LEVELS[-1])))


def _largest(boxes: set[tuple[int, int, int, int]]) -> Floats:
    largest = sorted(boxes, key=lambda box: (-box[2] * box[3], box))[:MAX_SHAPES]
    shapes = np.array(largest, np.float32).reshape(-1, 4)
    shapes[:, :2] += shapes[:, 2:] / 2 - 0.5  # the 2 × 2 block lies half a pixel up and left of its result
    return shapes


def _outlines(edges: Pixels, level: int) -> list[tuple[int, int, int, int]]:
    _, flat = cv2.threshold(edges, level, 1, cv2.THRESH_BINARY_INV)
    if cv2.countNonZero(flat) < (1 - MAX_EDGE_SHARE) * flat.size:
        return []
    boxes = []
    for contour in cv2.findContours(flat, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if len(contour) > 3 and (area := cv2.contourArea(contour)) >= MIN_SIDE * MIN_SIDE * MIN_FILL:
            x, y, width, height = cv2.boundingRect(contour)
            is_filled = area >= MIN_FILL * (width - 1) * (height - 1)
            if is_filled and max(width, height) <= MAX_ELONGATION * min(width, height):
                boxes.append((x, y, width, height))
    return boxes
