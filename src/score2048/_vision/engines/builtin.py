"""The default engine: the project's own tile classifier and line reader."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from score2048._record.observation import Box
from score2048._vision.engines import networks
from score2048._vision.engines.alphabet import EMPTY, OTHER_NUMBER, TILE_CLASSES
from score2048._vision.engines.ctc import decode
from score2048._vision.engines.engine import Digits, TextLine
from score2048._vision.engines.inputs import (
    COVER_MARGIN_X,
    close_window,
    line_crop,
    line_strip,
    line_window,
    tile_crop,
    tile_planes,
)
from score2048._vision.imaging import Floats, Pixels

TILE_SPLITS = (TILE_CLASSES, TILE_CLASSES + 1, TILE_CLASSES + 5)  # classes, covered, turns, the text's box
PLAIN = 0.999  # a slot that is read less surely gets a close look at its text
CLOSE_WEIGHT = 0.65  # of that look, against the first
TURNED_SHARE = 0.11  # of the tiles in training, which is all that the network can go by for a blank slot
TURN_SHARES = np.array([1 - TURNED_SHARE, *[TURNED_SHARE / 3] * 3])
SLOT_ERROR = 0.005  # no one slot settles which way is up
PLAINLY_UPRIGHT = 8.0  # log odds against every other turn, at which they are not tried
NO_GAME = -6.0  # log odds that a grid holds something other than tiles
MAX_TURNED_SLOTS = 10  # more add time, and little evidence


class Builtin:
    def read_tiles(self, image: Pixels, slots: Sequence[Box]) -> Digits:
        digits, batch, turns = _read(image, slots)
        return replace(digits, turns=_upright_turn(batch, digits.probabilities, turns))

    def read_lines(self, image: Pixels, boxes: Sequence[Box]) -> list[TextLine]:
        if not boxes:
            return []
        windows = [line_window(box, COVER_MARGIN_X) for box in boxes]
        strip, spans = line_strip([line_crop(image, window) for window in windows])
        steps = networks.softmax(networks.run("lines", strip[None])[0, :, 0].T)
        return [
            TextLine(box, decode(steps[span], window)) for box, window, span in zip(boxes, windows, spans, strict=True)
        ]


def read_upright_tiles(image: Pixels, slots: Sequence[Box]) -> Digits:
    """For training the board network, whose examples need no turning."""
    return _read(image, slots)[0]


def _read(image: Pixels, slots: Sequence[Box]) -> tuple[Digits, Floats, Floats]:
    """Also gives the network's input, and its logits for the turns."""
    batch = tile_planes([tile_crop(image, slot) for slot in slots])
    classes, covers, turns, texts = _outputs(batch)
    chances, covered = networks.softmax(classes), networks.sigmoid(covers[:, 0])
    is_doubtful = (chances.max(axis=1) < PLAIN) & (chances[:, EMPTY] < 0.9) & (covered < 0.5)
    doubtful = np.flatnonzero(is_doubtful).tolist()
    windows = {at: close_window(slots[at], networks.sigmoid(texts[at])) for at in doubtful}
    if crops := {at: tile_crop(image, window) for at, window in windows.items() if window}:
        again = list(crops)
        closer = _outputs(tile_planes(list(crops.values())))[0]
        chances[again] = networks.softmax(CLOSE_WEIGHT * closer + (1 - CLOSE_WEIGHT) * classes[again])
    return Digits(chances, covered), batch, turns


def _outputs(batch: Floats) -> list[Floats]:
    return np.split(networks.run("tiles", batch).reshape(len(batch), -1), TILE_SPLITS, axis=1)


def _turn_odds(logits: Floats) -> Floats:
    """The log likelihood of each turn, from several slots."""
    return np.asarray(np.log(networks.softmax(logits) / TURN_SHARES + SLOT_ERROR).sum(axis=0))


def _upright_turn(batch: Floats, probabilities: Floats, turns: Floats) -> int:
    """Unless the digits are plainly upright, try each turn, and take the one at which they read best as tiles."""
    filled = np.argsort(probabilities[:, EMPTY])[:MAX_TURNED_SLOTS]
    filled = filled[probabilities[filled, EMPTY] < 0.5]
    odds = _turn_odds(turns[filled]) + np.log(TURN_SHARES)
    if not len(filled) or odds[0] - odds[1:].max() > PLAINLY_UPRIGHT:
        return 0
    looks = [_outputs(np.ascontiguousarray(np.rot90(batch[filled], -quarters, (2, 3)))) for quarters in (1, 2, 3)]
    chances = np.stack([probabilities[filled], *(networks.softmax(look[0]) for look in looks)])
    is_tile = chances[..., :OTHER_NUMBER].sum(axis=2)
    fits = np.log(is_tile + SLOT_ERROR).sum(axis=1)
    # An upright grid may also be no game: upside down, a question mark reads as a 2.
    fits[0] = np.logaddexp(fits[0], NO_GAME + np.log(1 - is_tile[0] + SLOT_ERROR).sum())
    remaining = (turns[filled], *(look[2] for look in looks))
    votes = sum(np.roll(_turn_odds(logits), quarters) for quarters, logits in enumerate(remaining))
    return int((np.log(TURN_SHARES) + fits + votes / 2).argmax())  # the four looks are not independent
