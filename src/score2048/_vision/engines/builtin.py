"""The default engine: the project's own tile classifier and line reader."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from score2048._record.observation import Box
from score2048._vision.engines import networks
from score2048._vision.engines.alphabet import EMPTY, OTHER_NUMBER, TILE_CLASSES
from score2048._vision.engines.ctc import decode
from score2048._vision.engines.engine import Digits, TextLine
from score2048._vision.engines.inputs import line_crop, line_strip, line_window, standardise, tile_crop
from score2048._vision.imaging import Floats, Mask, Pixels

TURNED_SHARE = 0.11  # of the tiles in training, which is all that the network can go by for a blank slot
TURN_SHARES = np.array([1 - TURNED_SHARE, *[TURNED_SHARE / 3] * 3])
SLOT_ERROR = 0.005  # no one slot settles which way is up
PLAINLY_UPRIGHT = 8.0  # log odds against every other turn, at which they are not tried
MAX_TURNED_SLOTS = 10  # more add time, and little evidence


class Builtin:
    def read_tiles(self, image: Pixels, slots: Sequence[Box]) -> Digits:
        batch = np.stack([standardise(tile_crop(image, slot)) for slot in slots])
        probabilities, covered, turns = _classified(batch)
        return Digits(probabilities, covered, _upright_turn(batch, probabilities, turns))

    def read_lines(self, image: Pixels, boxes: Sequence[Box]) -> list[TextLine]:
        if not boxes:
            return []
        windows = [line_window(box) for box in boxes]
        strip, spans = line_strip([line_crop(image, window) for window in windows])
        steps = networks.softmax(networks.run("lines", strip[None])[0, :, 0].T)
        return [
            TextLine(box, decode(steps[span], window)) for box, window, span in zip(boxes, windows, spans, strict=True)
        ]


def _classified(batch: Floats) -> tuple[Floats, Mask, Floats]:
    """Each slot's classes, whether it is covered, and the log likelihood of each turn."""
    logits = networks.run("tiles", batch).reshape(len(batch), -1)
    classes, covered, turns = np.split(logits, [TILE_CLASSES, TILE_CLASSES + 1], axis=1)
    return networks.softmax(classes), covered[:, 0] > 0, np.log(networks.softmax(turns) / TURN_SHARES + SLOT_ERROR)


def _upright_turn(batch: Floats, probabilities: Floats, turns: Floats) -> int:
    """Unless the digits are plainly upright, try each turn, and take the one at which they read best as tiles."""
    filled = np.argsort(probabilities[:, EMPTY])[:MAX_TURNED_SLOTS]
    filled = filled[probabilities[filled, EMPTY] < 0.5]
    odds = turns[filled].sum(axis=0) + np.log(TURN_SHARES)
    if not len(filled) or odds[0] - odds[1:].max() > PLAINLY_UPRIGHT:
        return 0
    odds = np.log(TURN_SHARES)
    for quarters in range(4):
        classes, _, remaining = _classified(np.ascontiguousarray(np.rot90(batch[filled], -quarters, (2, 3))))
        odds += np.roll(remaining.sum(axis=0), quarters) / 2  # the four looks are not independent
        odds[quarters] += np.log(classes[:, :OTHER_NUMBER].sum(axis=1) + SLOT_ERROR).sum()
    return int(odds.argmax())
