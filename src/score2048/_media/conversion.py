"""Turn a PIL image of any mode, or an array with alpha, into opaque 8-bit RGB pixels."""

from __future__ import annotations

import cv2
import numpy as np
from PIL import Image

from score2048._media.picture import Pixels
from score2048._media.profiles import transform_to_srgb

_USUAL_WHITES = (1, 255, 65535)  # deep greys come with no scale: floats up to 1, or 8 or 16 bits in a wider type
_OPAQUE = 255
_BACKDROPS = np.array([255, 0, 128], np.int16)  # white as viewers show it; black for light text; grey for both kinds
_VISIBLE_ALPHA = 64  # fainter pixels are a shadow or the fringe of a stroke
_LEGIBLE_CONTRAST = 48  # text that is nearer than this to the backdrop in every channel cannot be read on it


def rgb_pixels(image: Image.Image) -> Pixels:
    profile = image.info.get("icc_profile")
    if image.mode.startswith(("I", "F")):
        image = _scaled_grey(image)
    elif image.mode == "CMYK" and isinstance(profile, bytes) and (transform := transform_to_srgb(profile, "CMYK")):
        image = transform.apply(image)
    elif image.mode == "La":  # Pillow converts premultiplied grey to no other mode
        image = image.convert("LA")
    if image.mode != "RGBA" and image.has_transparency_data:
        image = image.convert("RGBA")
    if image.mode not in ("RGB", "RGBA"):
        image = image.convert("RGB")
    # Packing drops the alpha channel on the way, which saves the copy that `convert` would make.
    pixels = np.frombuffer(image.tobytes("raw", "RGB"), np.uint8).reshape(image.height, image.width, 3)
    return _flattened(pixels, np.asarray(image.getchannel("A"))) if image.mode == "RGBA" else pixels


def opaque(array: Pixels) -> Pixels:
    """From an RGB or RGBA array."""
    if array.shape[2] == 3:
        return np.ascontiguousarray(array)
    return _flattened(
        np.asarray(cv2.cvtColor(array, cv2.COLOR_RGBA2RGB), np.uint8),
        np.asarray(cv2.extractChannel(array, 3), np.uint8),
    )


def _scaled_grey(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips 16-bit and floating-point greys at 255."""
    greys = np.nan_to_num(np.array(image, np.float32), copy=False, posinf=0).clip(min=0)
    white = next(white for white in (*_USUAL_WHITES, greys.max()) if white >= greys.max())
    return Image.fromarray(cv2.convertScaleAbs(greys, alpha=255 / float(white)))


def _flattened(pixels: Pixels, alpha: Pixels) -> Pixels:
    """Blend `pixels` onto the backdrop that hides the least of what borders on their transparent parts."""
    if alpha.min() == _OPAQUE or alpha.max() == 0:  # some screen grabbers leave the whole channel at zero
        return pixels
    neighbours = cv2.erode(alpha, np.ones((3, 3), np.uint8))
    colours = pixels.reshape(-1, 3)[np.flatnonzero((alpha >= _VISIBLE_ALPHA) & (neighbours < _VISIBLE_ALPHA))]
    hidden = [(np.abs(colours - backdrop).max(axis=1) < _LEGIBLE_CONTRAST).sum() for backdrop in _BACKDROPS]
    backdrop = int(_BACKDROPS[np.argmin(hidden)])
    opacity = cv2.merge([alpha] * 3)
    page = cv2.multiply(pixels, opacity, scale=1 / _OPAQUE)
    return np.asarray(cv2.addWeighted(page, 1, opacity, -backdrop / _OPAQUE, backdrop, dst=page), np.uint8)
