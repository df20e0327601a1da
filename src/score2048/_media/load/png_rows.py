"""Undo PNG's row filters (https://www.w3.org/TR/png-3/#9Filters), giving the library no more bytes than it needs.

Most rows of a screenshot repeat the row above, which shows without unfiltering them. And filters work on each byte
of a sample separately, so the low bytes of 16-bit samples can be dropped beforehand.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator
from io import BytesIO

import deflate
import numpy as np
from PIL import Image

from score2048._media.load.bands import Band, band_rows
from score2048._media.load.picture import Pixels
from score2048._media.load.png_chunks import write_chunks

try:
    import pyspng
except ImportError:  # it has no wheel for this platform
    pyspng = None

_FILTER_NONE, _FILTER_UP = 0, 2
_COLOUR_TYPES = {1: 0, 3: 2, 4: 6}  # by the number of channels
_STORED = 0  # the compression level that only copies


def unfilter(lines: Pixels, width: int, channels: int) -> Iterator[Band]:
    """Each line is a filter's number and a row's filtered samples, of 8 or 16 bits. The bands have 8."""
    above = np.zeros(width * channels, np.uint8)
    for rows in band_rows(width, len(lines)):
        band = lines[rows]
        is_new = (band[:, 0] != _FILTER_UP) | (band[:, 1:].max(axis=1) > 0)
        distinct = _decode(_restart(above, band[is_new]), width, channels)
        above = distinct[-1].reshape(-1)
        yield Band(rows, distinct, np.cumsum(is_new))


def _restart(above: Pixels, lines: Pixels) -> Pixels:
    """8-bit lines that can be unfiltered on their own, as they begin with the plain row that the next refers to."""
    samples = lines[:, 1:]
    restarted = np.empty((1 + len(lines), 1 + len(above)), np.uint8)
    restarted[0, 0], restarted[0, 1:] = _FILTER_NONE, above
    restarted[1:, 0] = lines[:, 0]
    # Read as little-endian and narrowed, a big-endian sample leaves its high byte: `[:, ::2]`, only faster.
    restarted[1:, 1:] = samples if samples.shape[1] == len(above) else samples.view("<u2")
    return restarted


def _decode(lines: Pixels, width: int, channels: int) -> Pixels:
    shape = (len(lines), width, channels)
    if (lines[:, 0] == _FILTER_NONE).all():
        return lines[:, 1:].reshape(shape)
    header = struct.pack(">IIBBxxx", width, len(lines), 8, _COLOUR_TYPES[channels])
    png = write_chunks((b"IHDR", header), (b"IDAT", deflate.zlib_compress(lines.data, _STORED)))
    return np.asarray(pyspng.load(png) if pyspng else Image.open(BytesIO(png), formats=["PNG"])).reshape(shape)
