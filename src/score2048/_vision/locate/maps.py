"""What the locator's network is shown, and what it answers. Training uses the same definitions."""

from __future__ import annotations

import cv2
import numpy as np

from score2048._vision.imaging import Floats, Pixels, planes_of

STRIDE = 8  # pixels of a view for each point of the maps
SIDE_MULTIPLE = 32  # the network halves a view five times
OUTSIDE = 128  # the grey that stands for whatever lies beyond the picture's edge
CLOSE_PITCH = 24  # pixels for each cell in a close view

# The maps, by channel.
ON_BOARD = 0  # a logit
PHASES = slice(1, 5)  # the position within a cell, across and then down, each as a cosine and a sine
LOG_PITCHES = slice(5, 7)  # across and down, over CLOSE_PITCH
TILE_SHARE = -1  # a tile's side over the pitch
CHANNELS = 8

_EDGE_LEVELS = (np.sqrt(np.arange(256)) / 3 - 1).astype(np.float32)


def locator_planes(view: Pixels) -> Floats:
    """The three colours, and the strength of edges on a scale that brings out faint ones."""
    red, green, blue = cv2.split(cv2.morphologyEx(view, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)))
    edges = cv2.LUT(cv2.max(cv2.max(red, green), blue), _EDGE_LEVELS)
    return np.vstack([planes_of(view, OUTSIDE, 1 / 64), edges[None]])


def map_points(rows: int, columns: int) -> Floats:
    """The x and y in the view of each point of the maps."""
    return (np.indices((columns, rows)).T + 0.5) * STRIDE
