"""The default engine: the project's own tile classifier and line reader."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from score2048._record.observation import Box
from score2048._vision.engines import networks
from score2048._vision.engines.alphabet import TILE_CLASSES
from score2048._vision.engines.ctc import decode
from score2048._vision.engines.engine import Digits, TextLine
from score2048._vision.engines.inputs import line_crop, line_strip, line_window, standardise, tile_crop
from score2048._vision.imaging import Pixels


class Builtin:
    def read_tiles(self, image: Pixels, slots: Sequence[Box]) -> Digits:
        batch = np.stack([standardise(tile_crop(image, slot)) for slot in slots])
        logits = networks.run("tiles", batch).reshape(len(slots), -1)
        return Digits(networks.softmax(logits[:, :TILE_CLASSES]), logits[:, TILE_CLASSES] > 0)

    def read_lines(self, image: Pixels, boxes: Sequence[Box]) -> list[TextLine]:
        if not boxes:
            return []
        windows = [line_window(box) for box in boxes]
        strip, spans = line_strip([line_crop(image, window) for window in windows])
        steps = networks.softmax(networks.run("lines", strip[None])[0, :, 0].T)
        return [
            TextLine(box, decode(steps[span], window)) for box, window, span in zip(boxes, windows, spans, strict=True)
        ]
