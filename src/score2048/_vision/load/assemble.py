"""Join decoded bands into an upright, opaque picture."""

from __future__ import annotations

from collections.abc import Iterable

import cv2
import numpy as np
from PIL import ExifTags, Image

from score2048._vision.load.picture import Picture, Pixels
from score2048._vision.load.transparency import flatten

_TRANSPOSED = (5, 6, 7, 8)  # EXIF orientations whose rows are stored as columns
_FLIP_CODES = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}  # for cv2.flip, after any transposing


def assemble(image: Image.Image, parts: Iterable[tuple[slice, Pixels]]) -> Picture:
    """`parts` are bands of RGB or of RGBA that cover the picture; `image` gives only its size and metadata."""
    colours = np.empty((image.height, image.width, 3), np.uint8)
    alpha = None
    for rows, part in parts:
        if part.shape[2] == 3:
            colours[rows] = part
            continue
        if alpha is None:
            alpha = np.empty(colours.shape[:2], np.uint8)
        cv2.cvtColor(part, cv2.COLOR_RGBA2RGB, dst=colours[rows])
        cv2.extractChannel(part, 3, dst=alpha[rows])
    if alpha is not None:
        flatten(colours, alpha)
    return Picture(_upright(colours, _orientation(image)), _rgb_profile(image))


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
