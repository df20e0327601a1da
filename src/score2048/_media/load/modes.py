"""The general path: a PIL image of any mode, decoded by Pillow."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from PIL import Image

from score2048._media.load.assemble import assemble
from score2048._media.load.bands import Band, band_rows
from score2048._media.load.picture import Picture, Pixels
from score2048._media.load.profiles import transform_to_srgb

_USUAL_WHITES = (1, 255, 65535)  # deep greys come with no scale: floats to 1, or 8 or 16 bits in a wider type


def from_pillow(image: Image.Image) -> Picture:
    image.load()  # first, because decoding a TIFF or HEIC may change its size and orientation
    convert = _converter(image)
    return assemble(image, (Band(rows, convert(part), np.arange(part.height)) for rows, part in _parts(image)))


def _parts(image: Image.Image) -> Iterator[tuple[slice, Image.Image]]:
    for rows in band_rows(*image.size):
        yield rows, image.crop((0, rows.start, image.width, rows.stop))


def _converter(image: Image.Image) -> Callable[[Image.Image], Pixels]:
    """How to turn a band of `image` into 8-bit RGB or RGBA."""
    if image.mode.startswith(("I", "F")):  # Pillow's own conversion clips these at 255
        brightest = max(float(_deep_greys(part).max()) for _, part in _parts(image))
        white = next(white for white in (*_USUAL_WHITES, brightest) if white >= brightest)
        return partial(_from_deep_grey, white=white)
    profile = image.info.get("icc_profile")
    if image.mode == "CMYK" and isinstance(profile, bytes) and (transform := transform_to_srgb(profile, "CMYK")):
        return lambda part: np.asarray(transform.apply(part))
    return partial(_convert, mode="RGBA" if image.has_transparency_data else "RGB")


def _convert(part: Image.Image, mode: str) -> Pixels:
    if part.mode == "La":  # Pillow converts premultiplied grey to nothing else
        part = part.convert("LA")
    return np.asarray(part if part.mode == mode else part.convert(mode))


def _deep_greys(part: Image.Image) -> np.ndarray:
    return np.nan_to_num(np.asarray(part, np.float32), posinf=0).clip(min=0)


def _from_deep_grey(part: Image.Image, white: float) -> Pixels:
    grey = np.rint(_deep_greys(part) * (255 / white)).astype(np.uint8)
    return np.dstack([grey] * 3)
