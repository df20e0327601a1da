"""Join decoded bands into an upright, opaque picture."""

from __future__ import annotations

from collections.abc import Iterable

import cv2
import numpy as np
from PIL import ExifTags, Image

from score2048._media.load.bands import Band
from score2048._media.load.picture import Picture, Pixels
from score2048._media.load.transparency import OPAQUE, flatten

_TRANSPOSED = (5, 6, 7, 8)  # EXIF orientations whose rows are stored as columns
_FLIP_CODES = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}  # for cv2.flip, after any transposing


def assemble(image: Image.Image, bands: Iterable[Band]) -> Picture:
    """`bands` are RGB or RGBA and cover the picture; `image` gives only its size and metadata."""
    pixels = _join(bands, *image.size)
    return Picture(_upright(pixels, _orientation(image)), _rgb_profile(image))


def _join(bands: Iterable[Band], width: int, height: int) -> Pixels:
    colours = np.empty((height, width, 3), np.uint8)
    alpha = None  # most screenshots with an alpha channel are opaque all the same
    for rows, pixels, order in bands:
        if pixels.shape[2] == 4:
            band_alpha = cv2.extractChannel(pixels, 3)
            if band_alpha.min() < OPAQUE:
                alpha = np.full((height, width), OPAQUE, np.uint8) if alpha is None else alpha
                alpha[rows] = band_alpha[order]
            pixels = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB), np.uint8)
        pixels.take(order, axis=0, out=colours[rows], mode="clip")  # the default mode writes through a buffer
    if alpha is not None:
        flatten(colours, alpha)
    return colours


def _upright(pixels: Pixels, orientation: int) -> Pixels:
    if orientation in _TRANSPOSED:
        pixels = np.asarray(cv2.transpose(pixels), np.uint8)
    if orientation in _FLIP_CODES:
        cv2.flip(pixels, _FLIP_CODES[orientation], dst=pixels)
    return pixels


def _orientation(image: Image.Image) -> int:
    try:
        # The base class's method, because a PNG's own would decode the pixels again.
        return int(Image.Image.getexif(image).get(ExifTags.Base.Orientation, 1))
    except Exception:  # damaged metadata, which fails in many ways, is no reason to refuse sound pixels
        return 1


def _rgb_profile(image: Image.Image) -> bytes | None:
    profile = image.info.get("icc_profile")
    return profile if isinstance(profile, bytes) and profile[16:20] == b"RGB " else None
