"""The default engine: the project's own tile classifier and line reader."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from score2048._record.observation import Box
from score2048._vision.engines import networks
from score2048._vision.engines.alphabet import EMPTY, TILE_CLASSES
from score2048._vision.engines.ctc import decode
from score2048._vision.engines.engine import Digits, TextLine
from score2048._vision.engines.inputs import line_crop, line_strip, line_window, standardise, tile_crop
from score2048._vision.imaging import Floats, Pixels

TURNED_SHARE = 0.11  # of the tiles in training, which is all that the network can go by for a blank slot
TURN_SHARES = np.array([1 - TURNED_SHARE, *[TURNED_SHARE / 3] * 3])
TURN_ERROR = 0.002  # no one slot settles which way is up


class Builtin:
    def read_tiles(self, image: Pixels, slots: Sequence[Box]) -> Digits:
        batch = np.stack([standardise(tile_crop(image, slot)) for slot in slots])
        logits = networks.run("tiles", batch).reshape(len(slots), -1)
        classes, covered, turns = np.split(logits, [TILE_CLASSES, TILE_CLASSES + 1], axis=1)
        probabilities = networks.softmax(classes)
        upright = _agreed_turns(networks.softmax(turns), filled=1 - probabilities[:, EMPTY])
        return Digits(probabilities, covered[:, 0] > 0, upright)

    def read_lines(self, image: Pixels, boxes: Sequence[Box]) -> list[TextLine]:
        if not boxes:
            return []
        windows = [line_window(box) for box in boxes]
        strip, spans = line_strip([line_crop(image, window) for window in windows])
        steps = networks.softmax(networks.run("lines", strip[None])[0, :, 0].T)
        return [
            TextLine(box, decode(steps[span], window)) for box, window, span in zip(boxes, windows, spans, strict=True)
        ]


def _agreed_turns(chances: Floats, filled: Floats) -> int:
    """The turn that best explains all the slots. Each counts as far as it holds something."""
    evidence = np.log((chances + TURN_ERROR) / TURN_SHARES)
    return int((filled @ evidence + np.log(TURN_SHARES)).argmax())
