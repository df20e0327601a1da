"""The default engine: the project's own tile classifier and line reader."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from score2048._record.observation import Box
from score2048._vision.engines import networks
from score2048._vision.engines.alphabet import EMPTY, NOT_A_TILE, OTHER_NUMBER, TILE_CLASSES
from score2048._vision.engines.ctc import decode
from score2048._vision.engines.engine import Digits, TextLine
from score2048._vision.engines.inputs import (
    COVER_MARGIN_X,
    WHOLE_FACE,
    digits_window,
    line_crop,
    line_strip,
    line_window,
    tile_crop,
    tile_planes,
)
from score2048._vision.imaging import Floats, Mask, Pixels

TILE_OUTPUT_SPLITS = (TILE_CLASSES, TILE_CLASSES + 1, TILE_CLASSES + 5)  # classes, covered, turns, the text's place
TURNED_SHARE = 0.11  # of the tiles in training, which is all that the network can go by for a blank slot
TURN_SHARES = np.array([1 - TURNED_SHARE, *[TURNED_SHARE / 3] * 3])
SLOT_ERROR = 0.005  # no one slot settles which way is up
PLAINLY_UPRIGHT = 8.0  # log odds against every other turn, at which they are not tried
SURE_AT_A_GLANCE = 0.99  # a little over the threshold for trust
SURE_UP_CLOSE = 0.9  # a window that holds all the digits seldom gives less
MAX_TURNED_SLOTS = 10  # more add time, and little evidence


class Builtin:
    def read_tiles(self, image: Pixels, slots: Sequence[Box]) -> Digits:
        """Each slot is looked at whole. Where that leaves doubt, the digits that it showed are looked at closely."""
        batch = _crops(image, slots)
        classes, covers, turns, places = _outputs(batch)
        glance, covered = networks.softmax(classes), covers[:, 0] > 0
        quarters = _upright_turn(batch, glance, turns)
        unsure = np.flatnonzero((glance.max(axis=1) < SURE_AT_A_GLANCE) & ~covered)  # up close, a cover is all there is
        if len(unsure) and not quarters:
            blank = glance[:, EMPTY] > 0.5
            places[blank] = WHOLE_FACE
            windows = [digits_window(slots[index], places[index]) for index in unsure.tolist()]
            classes[unsure] = (classes[unsure] + _close_look(image, windows, blank[unsure])) / 2
        return Digits(networks.softmax(classes), covered, quarters)

    def read_lines(self, image: Pixels, boxes: Sequence[Box]) -> list[TextLine]:
        if not boxes:
            return []
        windows = [line_window(box, COVER_MARGIN_X) for box in boxes]
        strip, spans = line_strip([line_crop(image, window) for window in windows])
        steps = networks.softmax(networks.run("lines", strip[None])[0, :, 0].T)
        return [
            TextLine(box, decode(steps[span], window)) for box, window, span in zip(boxes, windows, spans, strict=True)
        ]


def _crops(image: Pixels, boxes: Sequence[Box]) -> Floats:
    return tile_planes([tile_crop(image, box) for box in boxes])


def _outputs(batch: Floats) -> list[Floats]:
    return np.split(networks.run("tiles", batch).reshape(len(batch), -1), TILE_OUTPUT_SPLITS, axis=1)


def _close_look(image: Pixels, windows: list[Box], blank: Mask, again: bool = True) -> Floats:
    """A window may cut the digits. Where a look is unsure, it says where they are, and one more is centred there."""
    classes, places = np.split(networks.run("digits", _crops(image, windows))[..., 0, 0], [TILE_CLASSES], axis=1)
    # Up close, the grain of a blank cell looks like anything. All that counts there is whether it holds a number.
    classes[blank, EMPTY] = np.logaddexp(classes[blank, EMPTY], classes[blank, NOT_A_TILE])
    unsure = np.flatnonzero(networks.softmax(classes).max(axis=1) < SURE_UP_CLOSE)
    if again and len(unsure):
        better = [digits_window(windows[index], places[index]) for index in unsure]
        classes[unsure] = _close_look(image, better, blank[unsure], again=False)
    return classes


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
    odds = np.log(TURN_SHARES)
    for quarters in range(4):
        classes, _, remaining, _ = _outputs(np.ascontiguousarray(np.rot90(batch[filled], -quarters, (2, 3))))
        odds += np.roll(_turn_odds(remaining), quarters) / 2  # the four looks are not independent
        odds[quarters] += np.log(networks.softmax(classes)[:, :OTHER_NUMBER].sum(axis=1) + SLOT_ERROR).sum()
    return int(odds.argmax())
