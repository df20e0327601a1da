"""Decoding the line reader's output."""

import numpy as np
import pytest

from score2048._record.observation import Box
from score2048._vision.engines.alphabet import CHARACTERS
from score2048._vision.engines.ctc import decode


def decoded(*glyphs):
    """Each glyph is a character, or the chances of several; a blank step follows it."""
    steps = np.zeros((2 * len(glyphs), len(CHARACTERS) + 1), np.float32)
    steps[1::2, 0] = 1
    for step, glyph in zip(steps[::2], glyphs, strict=True):
        for symbol, chance in ({glyph: 1} if isinstance(glyph, str) else glyph).items():
            step[CHARACTERS.index(symbol) + 1] = chance
    characters = decode(steps, Box(0, 0, 100, 10))
    return "".join(each.symbol for each in characters), min(each.confidence for each in characters)


@pytest.mark.parametrize(
    ("glyphs", "text"),
    [
        ((*"2620", {"o": 0.6, "0": 0.4}), "26200"),
        ((*"mei", {"1": 0.6, "l": 0.4}, *"leur"), "meilleur"),
        ((*"20", {"k": 0.99, "4": 0.01}), "20k"),
        ((*"score", {"1": 0.99, "l": 0.01}, "6"), "score16"),
        (("5", {",": 0.5, ".": 0.5}, *"100"), "5.100"),
    ],
)
def test_neighbours_settle_what_a_shape_cannot(glyphs, text):
    read, confidence = decoded(*glyphs)
    assert (read, confidence > 0.95) == (text, True)


def test_doubt_between_two_digits_stays():
    assert decoded(*"51", {"8": 0.6, "3": 0.4}, "0") == ("5180", pytest.approx(0.6))
