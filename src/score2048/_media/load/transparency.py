"""Make a picture opaque without hiding anything drawn on its transparent parts."""

from __future__ import annotations

import cv2
import numpy as np

from score2048._media.load.bands import band_rows
from score2048._media.load.picture import Pixels

OPAQUE = 255
_BACKDROPS = np.array([255, 0, 128])  # white as viewers show it; black for light text; grey for text of both kinds
_VISIBLE_ALPHA = 64  # fainter pixels are shadow or the fringe of a stroke
_LEGIBLE_CONTRAST = 48  # ink nearer than this to the backdrop in every channel is lost in it


def flatten(colours: Pixels, alpha: Pixels) -> None:
    """Blend `colours`, in place, onto the backdrop that hides least. Some of `alpha` is not opaque."""
    if not alpha.max():  # some screen grabbers leave the whole fourth channel at zero
        return
    see_through = [rows for rows in band_rows(alpha.shape[1], alpha.shape[0]) if alpha[rows].min() < OPAQUE]
    hidden = sum(_count_hidden(colours[rows], alpha[rows]) for rows in see_through)
    backdrop = int(_BACKDROPS[np.argmin(hidden)])
    for rows in see_through:
        _blend(colours[rows], alpha[rows], backdrop)


def _count_hidden(colours: Pixels, alpha: Pixels) -> np.ndarray:
    """For each backdrop, how many of the pixels that border on transparency could not be told from it."""
    neighbours_alpha = cv2.erode(alpha, np.ones((3, 3), np.uint8))
    outline = np.flatnonzero((alpha >= _VISIBLE_ALPHA) & (neighbours_alpha < _VISIBLE_ALPHA))
    contrast = np.abs(colours.reshape(-1, 3)[outline] - _BACKDROPS[:, None, None]).max(axis=2)
    return np.asarray((contrast < _LEGIBLE_CONTRAST).sum(axis=1))


def _blend(colours: Pixels, alpha: Pixels, backdrop: int) -> None:
    weights = cv2.cvtColor(alpha, cv2.COLOR_GRAY2RGB)
    behind = cv2.convertScaleAbs(cv2.bitwise_not(weights), alpha=backdrop / OPAQUE)
    cv2.add(cv2.multiply(colours, weights, scale=1 / OPAQUE), behind, dst=colours)
