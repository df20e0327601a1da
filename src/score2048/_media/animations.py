"""The frames of an animated GIF, WebP, PNG or AVIF file, through Pillow."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from io import BytesIO
from itertools import count

from PIL import Image

from score2048._media.dates import date_saved, date_taken
from score2048._media.frame import Frame, frame_of
from score2048._media.limits import check_duration, check_frame_size

_SHORTEST_DELAY, _USUAL_DELAY = 11, 100  # milliseconds: browsers show a frame with a shorter delay for the usual one


class Animation:
    """Once `frames` is exhausted, `end` is when the last frame ended, and `is_cut_short` says if more were due."""

    def __init__(self, data: bytes, image: Image.Image) -> None:
        check_frame_size(*image.size)
        self.end = 0.0
        self.is_cut_short = False
        self.taken_at, self.saved_at = date_taken(image), date_saved(image)
        self._data = data
        self._image = image

    def frames(self, start: float = 0) -> Iterator[Frame]:
        """From the first frame, whatever the `start`, because each is drawn over the one before."""
        milliseconds = 0
        for index in count(int(self._image.info.get("default_image", 0))):  # an APNG's poster is not played
            try:
                self._image.seek(index)
                frame = frame_of(milliseconds / 1000, self._image)
            except Exception as error:  # damaged data fails in many ways
                self.is_cut_short = not isinstance(error, EOFError)
                return
            yield frame
            delay = round(self._image.info.get("duration", 0))
            milliseconds += delay if delay >= _SHORTEST_DELAY else _USUAL_DELAY
            self.end = milliseconds / 1000
            check_duration(self.end)

    def share_done(self) -> float:
        return self._image.tell() / int(getattr(self._image, "n_frames", 1))

    def sha256(self) -> str:
        return hashlib.sha256(self._data).hexdigest()


def animation_in(data: bytes) -> Animation | None:
    try:
        # The usual formats come first, because at WebP Pillow imports all its other decoders.
        image = Image.open(BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP", "AVIF"))
        is_animated = image.format != "MPO" and getattr(image, "is_animated", False)  # a photo with its depth map
    except Exception:  # `load` gives the reason
        return None
    return Animation(data, image) if is_animated else None
