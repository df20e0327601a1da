"""One frame of a recording or of a live screen."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from PIL import Image

from score2048._errors import ImageError
from score2048._media.load import check_array, load
from score2048._media.picture import Picture, Pixels


@dataclass(frozen=True, slots=True)
class Frame:
    """What is on the screen from `seconds` until the next frame.

    `pixels` serves only to compare frames, so its channels may be in any order. Few frames are read, and only those
    are converted, by calling `picture`.
    """

    seconds: float
    pixels: Pixels
    picture: Callable[[], Picture]


def live_frames(frames: Iterable[tuple[float, Image.Image | Pixels]]) -> Iterator[Frame]:
    latest = -math.inf
    for seconds, shown in frames:
        if not seconds >= latest:
            raise ValueError(f"frames must come in order of time, but {seconds} came after {latest}")
        latest = seconds
        yield frame_of(float(seconds), shown)


def frame_of(seconds: float, shown: Image.Image | Pixels) -> Frame:
    """The pixels are copied, because a screen grabber may write the next frame over them. Raises ImageError."""
    if isinstance(shown, Image.Image):
        picture = load(shown)
        return Frame(seconds, picture.pixels, lambda: picture)
    if not isinstance(shown, np.ndarray):
        raise ImageError(f"a frame is a PIL image or an RGB or RGBA array, not {type(shown).__name__}")
    check_array(shown)
    # NumPy copies a view such as `bgra[:, :, 2::-1]` several times faster by channel than by pixel.
    pixels = shown.copy() if shown.flags.c_contiguous else np.stack(list(shown.transpose(2, 0, 1)), axis=2)
    return Frame(seconds, pixels, lambda: load(pixels))
