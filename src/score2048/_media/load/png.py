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
from score2048._media.load.assemble import assemble
from score2048._media.load.bands import Band
from score2048._media.load.modes import from_pillow
from score2048._media.load.picture import Picture, Pixels
from score2048._media.load.png_chunks import read_chunks
from score2048._media.load.png_rows import unfilter

_DEPTH_AND_COLOUR_TYPE = slice(24, 26)
_CHANNELS = {(8, 2): 3, (16, 2): 3, (8, 6): 4, (16, 6): 4, (8, 3): 1}  # RGB, RGBA and palette


def from_png(image: Image.Image, file: BinaryIO) -> Picture:
    """`image` is `file` as opened, but not yet decoded, by Pillow."""
    inflated = _inflate(image, file)
    if inflated is None:
        return from_pillow(image)
    return assemble(image, _bands(image, *inflated))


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


def _bands(image: Image.Image, lines: Pixels, channels: int) -> Iterator[Band]:
    bands = unfilter(lines, image.width, channels)
    if channels > 1:
        return bands
    palette = _palette(image)
    return (band._replace(pixels=np.asarray(cv2.applyColorMap(band.pixels, palette), np.uint8)) for band in bands)


def _palette(image: Image.Image) -> Pixels:
    if image.palette is None:
        raise ImageError("the PNG file is damaged: its palette is missing")
    return np.frombuffer(bytes(image.palette.palette).ljust(256 * 3, b"\0"), np.uint8).reshape(256, 1, 3)
