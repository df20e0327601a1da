"""The fast path, for the kinds of PNG that screenshots are. It gives the same pixels as the general path.

Pillow reads the metadata, libdeflate inflates and libspng unfilters.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import BinaryIO

import cv2
import deflate
import numpy as np
from PIL import Image

from score2048._errors import ImageError
from score2048._vision.load.assemble import assemble
from score2048._vision.load.modes import from_pillow
from score2048._vision.load.picture import Picture, Pixels
from score2048._vision.load.png_chunks import read_chunks
from score2048._vision.load.png_rows import unfilter

_DEPTH_AND_COLOUR_TYPE = slice(24, 26)
_CHANNELS = {(8, 2): 3, (16, 2): 3, (8, 6): 4, (16, 6): 4, (8, 3): 1}  # RGB, RGBA and palette


def from_png(image: Image.Image, file: BinaryIO) -> Picture:
    """`image` is `file` as opened, but not yet decoded, by Pillow."""
    inflated = _inflate(image, file)
    if inflated is None:
        return from_pillow(image)
    return assemble(image, _parts(image, *inflated))


def _inflate(image: Image.Image, file: BinaryIO) -> tuple[Pixels, int] | None:
    """The filtered lines and their number of channels; None for a PNG that is whole but of a rarer kind."""
    file.seek(0)
    data = file.read()
    compressed = bytearray()
    for kind, body in read_chunks(data):
        if kind == b"IDAT":
            compressed += body
        elif kind == b"eXIf":  # it may follow the pixels, where Pillow has not looked yet
            image.info["exif"] = bytes(body)
    depth, colour_type = data[_DEPTH_AND_COLOUR_TYPE]
    channels = _CHANNELS.get((depth, colour_type))
    if channels is None or image.info.get("interlace") or "transparency" in image.info:
        return None
    size = image.height * (1 + image.width * channels * depth // 8)
    try:
        lines = deflate.zlib_decompress(compressed, size)
    except deflate.DeflateError:  # perhaps only surplus data, which Pillow tolerates
        return None
    if len(lines) < size:
        raise ImageError("the PNG file is truncated")
    return np.frombuffer(lines, np.uint8).reshape(image.height, -1), channels


def _parts(image: Image.Image, lines: Pixels, channels: int) -> Iterator[tuple[slice, Pixels]]:
    palette = _palette(image) if channels == 1 else None
    for rows, distinct, index in unfilter(lines, image.width, channels):
        colours = distinct if palette is None else np.asarray(cv2.applyColorMap(distinct, palette), np.uint8)
        yield rows, colours[index]


def _palette(image: Image.Image) -> Pixels:
    if image.palette is None:
        raise ImageError("the PNG file is damaged: its palette is missing")
    return np.frombuffer(bytes(image.palette.palette).ljust(256 * 3, b"\0"), np.uint8).reshape(256, 1, 3)
