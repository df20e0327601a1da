"""Separating digits from their tile, for an engine that expects print on paper."""

from __future__ import annotations

import cv2
import numpy as np

from score2048._vision.imaging import Pixels, rescale

MIN_CONTRAST = 14  # grey levels between ink and ground; below it are gradients and compression noise
MAX_BLANK_CONTRAST = 4  # between the two, a tile has marks too faint to read: it is unknown, not empty
MIN_GLYPH_HEIGHT = 0.07  # of the crop
CUT_GLYPH_SLACK = 0.4  # a mark at the edge whose height is this near the digits' is one of them
PRINT_HEIGHT = 32  # pixels; Tesseract is at its best with capitals of about this height


def ink_of(crop: Pixels) -> Pixels:
    """How far each pixel is from the crop's commonest colour."""
    ground = np.median(crop[::2, ::2].reshape(-1, 3), axis=0)
    return np.asarray(np.abs(crop - ground).max(axis=2).astype(np.uint8))


def printed(ink: Pixels) -> Pixels:
    return np.asarray(255 - np.clip(ink * (255 / max(np.percentile(ink, 97), 1)), 0, 255).astype(np.uint8))


def digits_in(tile: Pixels) -> Pixels | None:
    """The marks that stand clear of the tile's edge, black on white; None if there are none, or one is cut."""
    ink = ink_of(tile)
    level = max(cv2.threshold(ink, 0, 1, cv2.THRESH_OTSU)[0], MIN_CONTRAST)
    _, labels, stats, _ = cv2.connectedComponentsWithStats((ink > level).astype(np.uint8))
    left, top, width, height = np.asarray(stats)[:, :4].T
    is_glyph = (top > 0) & (top + height < ink.shape[0]) & (height > MIN_GLYPH_HEIGHT * ink.shape[0])
    is_clear = is_glyph & (left > 0) & (left + width < ink.shape[1])
    if not is_clear.any() or (abs(height[is_glyph & ~is_clear] / height[is_clear].max() - 1) < CUT_GLYPH_SLACK).any():
        return None
    glyphs = np.isin(labels, np.flatnonzero(is_clear)).astype(np.uint8)
    x, y, width, height = cv2.boundingRect(glyphs)
    soft_edged = ink * cv2.dilate(glyphs, np.ones((3, 3), np.uint8))
    return rescale(printed(soft_edged[y - 1 : y + height + 1, x - 1 : x + width + 1]), PRINT_HEIGHT / height)


def is_blank(tile: Pixels) -> bool:
    """Whether the middle of a tile has no marks at all."""
    height, width = tile.shape[:2]
    middle = tile[height // 4 : height - height // 4, width // 4 : width - width // 4]
    return bool(np.percentile(ink_of(middle), 99.5) <= MAX_BLANK_CONTRAST)
