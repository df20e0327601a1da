"""Read the score in a frame that was squeezed.

When a window is resized or a phone is turned, recorders and OpenCV 5 squeeze the later frames into the first size,
and do not say so. Tiles can still be read, but narrow digits run together. The shape of the cells gives it away.
"""

from __future__ import annotations

from dataclasses import replace
from statistics import median

import numpy as np
from PIL import Image

from score2048._media.picture import Picture
from score2048._record.observation import Box, ShownScore
from score2048._record.reading import Reading
from score2048._timeline.rests import ReadFrame

_SAME_SHAPE = 1.2  # the factor by which the cells' shape may change without a squeeze


class Unsqueezing:
    """Reads frames as `read_frame` does, but takes the scores from a frame whose cells have their first shape again."""

    def __init__(self, read_frame: ReadFrame) -> None:
        self._read_frame = read_frame
        self._first_shape: float | None = None

    def __call__(self, picture: Picture) -> Reading:
        reading = self._read_frame(picture)
        shapes = [cell.box.width / cell.box.height for cell in reading.cells if cell.box and all(cell.box[2:])]
        if self._first_shape is None and shapes and reading.status == "ok":
            self._first_shape = median(shapes)
        widening = self._first_shape / median(shapes) if self._first_shape and shapes else 1
        if 1 / _SAME_SHAPE < widening < _SAME_SHAPE:
            return reading
        across, down = max(widening, 1), max(1 / widening, 1)
        image = Image.fromarray(picture.pixels)
        pixels = np.asarray(image.resize((round(image.width * across), round(image.height * down))))
        restored = self._read_frame(replace(picture, pixels=pixels)).seen
        score, best = (_squeezed(shown, across, down) for shown in (restored.score, restored.best))
        return replace(reading, seen=replace(reading.seen, score=score, best=best))


def _squeezed(shown: ShownScore | None, across: float, down: float) -> ShownScore | None:
    """With its boxes in the pixels of the frame as it came."""

    def squeezed(box: Box | None) -> Box | None:
        return box and Box(*map(round, (box.x / across, box.y / down, box.width / across, box.height / down)))

    return shown and replace(shown, box=squeezed(shown.box), label_box=squeezed(shown.label_box))
