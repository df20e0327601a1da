"""Pictures are converted a band of rows at a time: no step copies a whole picture, and each works in the cache."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from score2048._media.load.picture import Pixels

_BAND_PIXELS = 1 << 17  # half a megabyte of RGBA


class Band(NamedTuple):
    """The picture's `rows` are `pixels[order]`, so that a row which repeats is converted once."""

    rows: slice
    pixels: Pixels
    order: NDArray[np.intp]


def band_rows(width: int, height: int) -> Iterator[slice]:
    rows = max(1, _BAND_PIXELS // width)
    for top in range(0, height, rows):
        yield slice(top, min(top + rows, height))
