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


class Builtin:
    def read_tiles(self, image: Pixels, slots: Sequence[Box]) -> Digits:
        batch = np.stack([standardise(tile_crop(image, slot)) for slot in slots])
        logits = networks.run("tiles", batch).reshape(len(slots), -1)
        return Digits(networks.softmax(logits[:, :TILE_CLASSES]), (1 + np.tanh(logits[:, TILE_CLASSES] / 2)) / 2)

    def read_lines(self, image: Pixels, boxes: Sequence[Box]) -> list[TextLine]:
        if not boxes:
            return []
        windows = [line_window(box) for box in boxes]
        strip, spans = line_strip([line_crop(image, window) for window in windows])
        steps = networks.softmax(networks.run("lines", strip[None])[0, :, 0].T)
        return [
            TextLine(box, _decode(steps[span], window)) for box, window, span in zip(boxes, windows, spans, strict=True)
        ]


def _decode(steps: Floats, window: Box) -> tuple[Character, ...]:
    """Greedy CTC. A character is no surer than the blanks beside it, where one more may have been missed."""
    best, sureness = steps.argmax(axis=1).tolist(), steps.max(axis=1).tolist()
    runs = [(code, list(group)) for code, group in groupby(range(len(best)), best.__getitem__)]
    written = [(code, times) for code, times in runs if code != BLANK]
    characters = []
    for index, (code, times) in enumerate(written):
        before, after = written[max(index - 1, 0)], written[min(index + 1, len(written) - 1)]
        start = before[1][-1] + 1 if index else 0
        end = after[1][0] if index + 1 < len(written) else len(best)
        # Doubt about where a character starts or ends is no doubt about the text.
        harmless = sorted({BLANK, code, before[0], after[0]})
        confidence = min(max(sureness[time] for time in times), float(steps[start:end, harmless].sum(axis=1).min()))
        x = window.x + (times[0] + times[-1] + 1) / 2 / len(best) * window.width
        characters.append(Character(CHARACTERS[code - 1], confidence, x))
    return tuple(characters)
