"""Give each number the label that a reader would take to be its own."""

from __future__ import annotations

import math
from dataclasses import replace

from score2048._vision.engines.alphabet import HIDDEN
from score2048._vision.shown_score.tokens import Label, Meaning, Number

# Distances are in text heights. A layout's handicap says how much less usual it is than a label before or above.
MAX_COST = 7.0
LABEL_BELOW, LABEL_AFTER, UNKNOWN_WORD = 1.2, 1.5, 1.5
NO_DIGITS = 2.0  # what reads as a cover alone is more often an icon
MAX_STACK_GAP = 3.0
MAX_SIZE_RATIO = 4.0
SAME_ROW, MAX_SIDESTEP = 0.6, 1.5
OTHER_LINE, STACKED, SIDEWAYS = 1.0, 0.5, 0.7  # two more handicaps, and the cost of each text height to the side
NEAR, FAR = 4.0, 0.15  # beyond NEAR, distance costs less: a label and its number may sit at the two ends of a bar
MAX_LEADING = 1.0  # between the two pieces of one label


def pair(labels: list[Label], numbers: list[Number]) -> dict[Number, Label]:
    """Cheapest pairs first, each label and number used once."""
    options = sorted(
        (cost, i, j)
        for i, label in enumerate(labels)
        for j, number in enumerate(numbers)
        if (cost := _cost(label, number)) < MAX_COST
    )
    pairs: dict[Number, Label] = {}
    for _, i, j in options:
        if numbers[j] not in pairs and labels[i] not in pairs.values():
            pairs[numbers[j]] = labels[i]
    spare = [label for label in labels if label.meaning is Meaning.UNKNOWN or label not in pairs.values()]
    return {number: _completed(label, spare) for number, label in pairs.items()}


def _completed(label: Label, spare: list[Label]) -> Label:
    """A label may be found in two pieces, as "HIGH" over or before "SCORE"."""
    x, y, width, height = label.box
    for first in spare:
        end, is_best = first.box.x + first.box.width, first.meaning is Meaning.BEST
        is_just_above = 0 < y - first.box.y < (1 + MAX_LEADING) * height and first.box.x < x + width / 2 < end + height
        is_just_before = abs(y - first.box.y) < SAME_ROW * height and abs(x - end) < MAX_LEADING * height
        if (is_just_before and first is not label) or (is_just_above and is_best):
            meaning = Meaning.BEST if is_best else label.meaning
            return replace(label, text=f"{first.text} {label.text}", meaning=meaning)
    return label


def _cost(label: Label, number: Number) -> float:
    word, digits = label.box, number.box
    if max(word.height, digits.height) > MAX_SIZE_RATIO * min(word.height, digits.height):
        return math.inf
    unit = (word.height + digits.height) / 2
    handicap = UNKNOWN_WORD * (label.meaning is Meaning.UNKNOWN) + NO_DIGITS * (number.text == HIDDEN)
    across = (digits.x + digits.width / 2 - word.x - word.width / 2) / unit
    down = (digits.y + digits.height / 2 - word.y - word.height / 2) / unit
    if abs(down) < SAME_ROW:
        gap = max(0, abs(across) - (word.width + digits.width) / 2 / unit)
        handicap += OTHER_LINE * (label.line != number.line)
        if across < 0 and label.text.endswith(":"):
            return math.inf
        if (across < 0) != label.trails:
            return handicap + LABEL_AFTER + SIDEWAYS * gap
        return handicap + SIDEWAYS * min(gap, NEAR) + FAR * max(gap - NEAR, 0)
    gap = abs(down) - 1
    # Centred, or flush on either side.
    skew = min(abs(across + side * (digits.width - word.width) / 2 / unit) for side in (-1, 0, 1))
    if gap > MAX_STACK_GAP or abs(across) > (word.width + digits.width) / 2 / unit + MAX_SIDESTEP:
        return math.inf
    return handicap + STACKED + max(gap, 0) + SIDEWAYS * skew + LABEL_BELOW * (down < 0)
