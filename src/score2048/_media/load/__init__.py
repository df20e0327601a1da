"""The first stage: a path, bytes, PIL image or array becomes an upright, opaque, 8-bit RGB picture."""

from __future__ import annotations

import os
from io import BytesIO
from typing import TypeAlias

import numpy as np
from PIL import Image

from score2048._errors import ImageError
from score2048._media.load.files import open_file
from score2048._media.load.formats import decode, decoding
from score2048._media.load.limits import MAX_BYTES, MAX_PIXELS, check_dimensions
from score2048._media.load.modes import from_pillow
from score2048._media.load.picture import Picture, Pixels

__all__ = ["MAX_BYTES", "MAX_PIXELS", "Picture", "Source", "load"]

Source: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview | Image.Image | Pixels


def load(source: Source) -> Picture:
    """Decode `source` by its content, without changing it. Raises ImageError with a one-line reason."""
    if isinstance(source, str | os.PathLike):
        with open_file(source) as file:
            return decode(file)
    if isinstance(source, bytes | bytearray | memoryview):
        return decode(BytesIO(bytes(source)))
    if isinstance(source, Image.Image):
        return _from_image(source)
    if isinstance(source, np.ndarray):
        return _from_array(source)
    raise ImageError(f"expected a path, bytes, a PIL image or an RGB array, not {type(source).__name__}")


def _from_image(image: Image.Image) -> Picture:
    check_dimensions(*image.size)
    with decoding(image.format, failure="the PIL image is closed, or its file is truncated or damaged"):
        return from_pillow(image)


def _from_array(array: Pixels) -> Picture:
    if array.ndim != 3 or array.shape[2] != 3:
        raise ImageError(f"an RGB array has the shape (height, width, 3), not {array.shape}")
    if array.dtype != np.uint8:
        raise ImageError(f"an RGB array holds uint8 values from 0 to 255, not {array.dtype}")
    check_dimensions(array.shape[1], array.shape[0])
    return Picture(np.ascontiguousarray(array))
