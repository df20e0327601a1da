"""From the line reader's probabilities, one row a step, to characters."""

from __future__ import annotations

import re
from itertools import groupby

import numpy as np

from score2048._record.observation import Box
from score2048._vision.engines.alphabet import CHARACTERS, LETTERS
from score2048._vision.engines.engine import Character
from score2048._vision.imaging import Floats

BLANK = 0  # the class for "no new character"
OUT_OF_PLACE = 0.02  # weight of a letter in a number, or a digit in a word: their shapes alone often cannot tell

Written = list[tuple[int, list[int]]]  # each character's class and steps


def classes_of(symbols: str) -> list[int]:
    return [CHARACTERS.index(symbol) + 1 for symbol in symbols]


def _weights(intruders: str) -> Floats:
    return np.array([1, *(OUT_OF_PLACE if symbol in intruders else 1 for symbol in CHARACTERS)], np.float32)


SPACE, COMMA, STOP = classes_of(" ,.")
# Runs of one kind with lone intruders, and the weight of each class in them. "k" and "m" may end a number.
_NUMBER = re.compile(rf"(?<![{LETTERS}])\d(?:[\d.']|[{LETTERS}](?![{LETTERS}]))*")
_WORD = re.compile(rf"[{LETTERS}]{{2}}(?:[{LETTERS}]|\d(?![\d.']))*")
_INTRUDERS = {_NUMBER: _weights(re.sub("[km]", "", LETTERS)), _WORD: _weights("0123456789")}


def decode(steps: Floats, window: Box) -> tuple[Character, ...]:
    """Greedy CTC. A character is no surer than the steps up to its neighbours, where one more may have been missed."""
    steps = _in_context(steps)
    written, sureness = _greedy(steps), steps.max(axis=1).tolist()
    padded = [(BLANK, [-1]), *written, (BLANK, [len(steps)])]
    # Doubt about where a character starts, or about a space, is no doubt about what the text says.
    harmless = np.zeros((len(written), steps.shape[1]), np.float32)
    for row, neighbours in zip(harmless, zip(padded, written, padded[2:], strict=False), strict=True):
        row.put([BLANK, SPACE, *(code for code, _ in neighbours)], 1)
    characters, safety = [], (harmless @ steps.T).tolist()
    for (_, earlier), (code, times), (_, later), safe in zip(padded, written, padded[2:], safety, strict=False):
        around = min(safe[earlier[-1] + 1 : later[0]])
        x = window.x + (times[0] + times[-1] + 1) / 2 / len(steps) * window.width
        characters.append(Character(CHARACTERS[code - 1], min(max(sureness[time] for time in times), around), x))
    return tuple(characters)


def _in_context(steps: Floats) -> Floats:
    steps = steps.copy()
    steps[:, STOP] += steps[:, COMMA]  # either may group digits or start decimals, so neither is worth any doubt
    steps[:, COMMA] = 0
    written = _greedy(steps)
    text = "".join(CHARACTERS[code - 1] for code, _ in written)
    for pattern, weights in _INTRUDERS.items():
        for run in pattern.finditer(text):
            steps[written[run.start()][1][0] : written[run.end() - 1][1][-1] + 1] *= weights
    return np.asarray(steps / steps.sum(axis=1, keepdims=True))


def _greedy(steps: Floats) -> Written:
    best = steps.argmax(axis=1).tolist()
    return [(code, list(times)) for code, times in groupby(range(len(best)), best.__getitem__) if code != BLANK]
