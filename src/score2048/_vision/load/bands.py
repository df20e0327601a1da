"""Pictures are converted a band of rows at a time: no step copies a whole picture, and each works in the cache."""

from __future__ import annotations

from collections.abc import Iterator

_BAND_PIXELS = 1 << 17  # half a megabyte of RGBA


def bands(width: int, height: int) -> Iterator[slice]:
    rows = max(1, _BAND_PIXELS // width)
    for top in range(0, height, rows):
        yield slice(top, min(top + rows, height))
