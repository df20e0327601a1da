"""The default engine: the project's own tile classifier and line reader."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from score2048._observed import Box
from score2048._vision.imaging import Floats, Pixels
from score2048._vision.ocr import networks
from score2048._vision.ocr.alphabet import CHARACTERS, TILE_CLASSES
from score2048._vision.ocr.engine import Character, Digits, TextLine
from score2048._vision.ocr.inputs import line_crop, line_strip, line_window, standardise, tile_crop

BLANK = 0  # CTC's class for "no new character"
SPACE, COMMA, STOP = (CHARACTERS.index(symbol) + 1 for symbol in " ,.")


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
        # Either mark may group digits or start decimals, so telling them apart is not worth any doubt.
        steps[:, STOP] += steps[:, COMMA]
        steps[:, COMMA] = 0
        return [
            TextLine(box, _decode(steps[span], window)) for box, window, span in zip(boxes, windows, spans, strict=True)
        ]


def _decode(steps: Floats, window: Box) -> tuple[Character, ...]:
    """Greedy CTC. A character is no surer than the steps up to its neighbours, where one more may have been missed."""
    best, sureness = steps.argmax(axis=1).tolist(), steps.max(axis=1).tolist()
    written = [(code, list(times)) for code, times in groupby(range(len(best)), best.__getitem__) if code != BLANK]
    padded = [(BLANK, [-1]), *written, (BLANK, [len(best)])]
    characters = []
    for (before, earlier), (code, times), (after, later) in zip(padded, written, padded[2:], strict=False):
        # Doubt about where a character starts, or about a space, is no doubt about what the text says.
        harmless = list({BLANK, SPACE, before, code, after})
        around = float(steps[earlier[-1] + 1 : later[0], harmless].sum(axis=1).min())
        x = window.x + (times[0] + times[-1] + 1) / 2 / len(best) * window.width
        characters.append(Character(CHARACTERS[code - 1], min(max(sureness[time] for time in times), around), x))
    return tuple(characters)
