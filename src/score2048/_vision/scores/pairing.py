"""Give each number the label that a reader would take to be its own."""

from __future__ import annotations

import math

from score2048._vision.scores.tokens import Label, Meaning, Number

# Distances are in text heights. A layout's handicap says how much less usual it is than a label before or above.
MAX_COST = 7.0
LABEL_BELOW, LABEL_AFTER, UNKNOWN_WORD = 1.2, 1.5, 1.5
MAX_STACK_GAP = 3.0
MAX_SIZE_RATIO = 4.0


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
    return pairs


def _cost(label: Label, number: Number) -> float:
    word, digits = label.box, number.box
    if max(word.height, digits.height) > MAX_SIZE_RATIO * min(word.height, digits.height):
        return math.inf
    unit = (word.height + digits.height) / 2
    handicap = UNKNOWN_WORD * (label.meaning is Meaning.UNKNOWN)
    across = (digits.x + digits.width / 2 - word.x - word.width / 2) / unit
    down = (digits.y + digits.height / 2 - word.y - word.height / 2) / unit
    if abs(down) < 0.6:
        gap = max(0, abs(across) - (word.width + digits.width) / 2 / unit)
        return handicap + (0.7 * gap + (label.line != number.line)) + LABEL_AFTER * ((across < 0) != label.trails)
    gap = abs(down) - 1
    # Centred, or flush on either side.
    skew = min(abs(across + side * (digits.width - word.width) / 2 / unit) for side in (-1, 0, 1))
    if gap > MAX_STACK_GAP or abs(across) > (word.width + digits.width) / 2 / unit + 1.5:
        return math.inf
    return handicap + 0.5 + max(gap, 0) + 0.7 * skew + LABEL_BELOW * (down < 0)
